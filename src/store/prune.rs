//! Bounds the games that are kept. The oldest go first, but never one that a leaderboard shows.

use std::collections::HashSet;

use sqlx::{AnyConnection, AssertSqlSafe};

use super::{add_to_total, leaderboards};

/// The most that one transaction looks at, so that a lowered `--keep` holds up no result. Leaderboards show 1,800.
const MAX_AT_ONCE: i64 = 4000;
/// What a database in memory may hold between writes. The rest of its 64 MiB is room for the next batch.
const MEMORY_BYTES: i64 = 50 << 20;

pub struct Pruner {
    keep: i64,
    /// The games that were last found too old, and stayed for a leaderboard.
    spared: i64,
}

impl Pruner {
    pub fn new(keep: u64) -> Pruner {
        Pruner { keep: keep.try_into().unwrap_or(i64::MAX), spared: 0 }
    }

    /// Removes what is older than the newest `keep` games. True if there is more to remove.
    pub async fn limit_count(&mut self, connection: &mut AnyConnection, total: i64) -> sqlx::Result<bool> {
        if total - self.spared <= self.keep {
            return Ok(false);
        }
        // A thousandth more go, so that a full database does not pay for this at each write.
        let too_old = total - self.keep + self.keep / 1000;
        self.remove_among_oldest(connection, too_old.min(MAX_AT_ONCE)).await?;
        Ok(too_old > MAX_AT_ONCE)
    }

    pub async fn limit_memory(&mut self, connection: &mut AnyConnection) -> sqlx::Result<()> {
        let used = "SELECT (page_count - freelist_count) * page_size \
                    FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        while sqlx::query_scalar::<_, i64>(used).fetch_one(&mut *connection).await? > MEMORY_BYTES {
            let all_but_newest = add_to_total(connection, 0).await? - 1;
            let oldest = (self.spared + 1 + all_but_newest / 100).min(all_but_newest);
            if self.remove_among_oldest(connection, oldest).await? == 0 && oldest == all_but_newest {
                // Only the leaderboards' games are left, and the longest gives up its replay.
                let shorten = "UPDATE games SET inputs = NULL WHERE id = \
                               (SELECT id FROM games WHERE inputs IS NOT NULL ORDER BY LENGTH(inputs) DESC LIMIT 1)";
                if sqlx::query(shorten).execute(&mut *connection).await?.rows_affected() == 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Says how many were removed.
    async fn remove_among_oldest(&mut self, connection: &mut AnyConnection, count: i64) -> sqlx::Result<i64> {
        let oldest = sqlx::query_as(
            "SELECT id, (SELECT board FROM bests WHERE bests.id = games.id) FROM games ORDER BY ended, id LIMIT $1",
        );
        let oldest: Vec<(String, Option<String>)> = oldest.bind(count).fetch_all(&mut *connection).await?;
        let mut shown = HashSet::new();
        for board in oldest.iter().filter_map(|(_, board)| board.as_deref()).collect::<HashSet<_>>() {
            shown.extend(leaderboards::shown(connection, board).await?);
        }
        let (spared, unwanted): (Vec<_>, Vec<_>) =
            oldest.into_iter().map(|(id, _)| id).partition(|id| shown.contains(id));
        self.spared = spared.len() as i64;
        remove(connection, &unwanted).await
    }
}

/// Says how many of these games there were.
pub async fn remove(connection: &mut AnyConnection, ids: &[String]) -> sqlx::Result<i64> {
    if ids.is_empty() {
        return Ok(0);
    }
    let sql = format!("DELETE FROM games WHERE id IN ({})", super::placeholders(ids.len()));
    let delete = ids.iter().fold(sqlx::query(AssertSqlSafe(sql)).persistent(false), |query, id| query.bind(id));
    let removed = delete.execute(&mut *connection).await?.rows_affected() as i64;
    add_to_total(connection, -removed).await?;
    Ok(removed)
}
