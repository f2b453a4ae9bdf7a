//! Bounds the games that are kept. The oldest go first, a match only whole, and never a game that a leaderboard shows.

use std::collections::HashSet;
use std::time::SystemTime;

use sqlx::{AnyConnection, AssertSqlSafe};
use tracing::{debug, info, warn};

use super::error::is_rejection;
use super::removal::{Removed, delete};
use super::sql::{begin_writing, micros};
use super::{DAY, leaderboards};
use crate::log_limit::LogLimit;

/// The most solo games and matches that one transaction removes, so that a lowered `--keep` holds up no result.
const AT_ONCE: usize = 2000;
/// What a database in memory may hold between writes. The rest of its 64 MiB is room for the next batch.
const MEMORY_BYTES: i64 = 50 << 20;

#[derive(Clone, Copy)]
pub enum Keep {
    All,
    /// Every game and match with a name in it, and so many of the nameless games.
    NamedAndNewest(u64),
    Newest(u64),
}

impl Keep {
    pub const DEFAULT: Keep = Keep::NamedAndNewest(100_000);
}

/// A game's place in the order of age: when it ended, and its id.
type Age = (i64, String);
const OLDEST: Age = (i64::MIN, String::new());

/// A pass over the games that are too old.
struct Sweep {
    /// The last game that it has looked at.
    after: Age,
    /// The newest game that may go.
    until: Age,
    spares_named: bool,
}

pub struct Pruner {
    keep: Keep,
    /// How many games have been written since the last sweep began.
    unchecked: u64,
    sweep: Sweep,
}

impl Pruner {
    pub fn new(keep: Keep) -> Pruner {
        let spares_named = matches!(keep, Keep::NamedAndNewest(_));
        Pruner { keep, unchecked: u64::MAX, sweep: Sweep { after: OLDEST, until: OLDEST, spares_named } }
    }

    pub fn is_sweeping(&self) -> bool {
        self.sweep.after != self.sweep.until
    }

    /// Takes the next step, after `added` games have been written.
    pub async fn prune(&mut self, connection: &mut AnyConnection, added: usize) -> sqlx::Result<()> {
        static LOG_LIMIT: LogLimit = LogLimit::per_minute(1);
        let (Keep::NamedAndNewest(limit) | Keep::Newest(limit)) = self.keep else { return Ok(()) };
        self.unchecked = self.unchecked.saturating_add(added as u64);
        // A sweep begins after each thousandth of the limit, so that a full database does not pay for one at each write.
        if !self.is_sweeping() && self.unchecked > limit / 1000 {
            let until = newest_beyond(connection, limit, self.sweep.spares_named).await?;
            self.unchecked = 0;
            let Some(until) = until else { return Ok(()) };
            self.sweep.until = until;
            // What a name has spared stays for good, but what a leaderboard has spared must be looked at again.
            if !self.sweep.spares_named {
                self.sweep.after = OLDEST;
            }
        }
        if !self.is_sweeping() {
            return Ok(());
        }
        match self.sweep.step(connection).await {
            Ok(None) => {}
            Ok(Some(removed)) if self.sweep.spares_named => debug!("the limit on nameless games {removed}"),
            Ok(Some(removed)) => info!("--keep {limit} {removed}"),
            // An old game that cannot go, as when someone's own table refers to it, must not keep new ones out.
            Err(cause) if is_rejection(&cause) => {
                if LOG_LIMIT.allow() {
                    warn!("the database does not let old games go: {cause}");
                }
                self.sweep.after = self.sweep.until.clone();
            }
            Err(cause) => return Err(cause),
        }
        Ok(())
    }
}

/// Makes the games fit in memory.
pub async fn limit_memory(connection: &mut AnyConnection) -> sqlx::Result<()> {
    let used = "SELECT (page_count - freelist_count) * page_size \
                FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let mut sweep = Sweep { after: OLDEST, until: OLDEST, spares_named: false };
    let mut keep = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM games").fetch_one(&mut *connection).await? as u64;
    while sqlx::query_scalar::<_, i64>(used).fetch_one(&mut *connection).await? > MEMORY_BYTES {
        if keep > 1 {
            keep -= keep.div_ceil(100);
            sweep.until = newest_beyond(connection, keep, false).await?.unwrap_or(OLDEST);
            if let Some(removed) = sweep.step(connection).await? {
                info!("the limit of 64 MiB on results in memory {removed}");
            }
            continue;
        }
        // Only the leaderboards' games are left, and the longest gives up its replay.
        let shorten = "UPDATE games SET inputs = NULL WHERE id = \
                       (SELECT id FROM games WHERE inputs IS NOT NULL ORDER BY LENGTH(inputs) DESC LIMIT 1)";
        if sqlx::query(shorten).execute(&mut *connection).await?.rows_affected() == 0 {
            break;
        }
    }
    Ok(())
}

/// The newest game that is not among the newest `limit`.
async fn newest_beyond(connection: &mut AnyConnection, limit: u64, nameless: bool) -> sqlx::Result<Option<Age>> {
    let only = if nameless { "WHERE name_key IS NULL" } else { "" };
    let sql = format!("SELECT ended, id FROM games {only} ORDER BY ended DESC, id DESC LIMIT 1 OFFSET $1");
    sqlx::query_as(AssertSqlSafe(sql)).bind(limit as i64).fetch_optional(connection).await
}

impl Sweep {
    /// A match goes when the sweep reaches the last of its games. A round that has not ended in a day never will.
    async fn step(&mut self, connection: &mut AnyConnection) -> sqlx::Result<Option<Removed>> {
        let (nameless, or_named) =
            if self.spares_named { ("name_key IS NULL AND", "OR seat.name IS NOT NULL") } else { ("", "") };
        let sql = format!(
            "SELECT ended, id, COALESCE(match_id, id), (SELECT board FROM bests WHERE bests.id = games.id) FROM games \
             WHERE {nameless} (ended, id) > ($1, $2) AND (ended, id) <= ($3, $4) AND (match_id IS NULL OR ( \
                 NOT EXISTS (SELECT 1 FROM games AS seat WHERE seat.match_id = games.match_id \
                             AND ((seat.ended, seat.id) > (games.ended, games.id) {or_named})) \
                 AND (games.ended < $5 OR NOT EXISTS (SELECT 1 FROM matches WHERE id = games.match_id AND ended IS NULL)))) \
             ORDER BY ended, id LIMIT {AT_ONCE}"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(self.after.0).bind(&self.after.1);
        let query = query.bind(self.until.0).bind(&self.until.1).bind(micros(SystemTime::now() - DAY));
        let mut transaction = begin_writing(connection).await?;
        let old: Vec<(i64, String, String, Option<String>)> = query.fetch_all(&mut *transaction).await?;
        let last = old.get(AT_ONCE - 1).map_or(self.until.clone(), |(ended, id, ..)| (*ended, id.clone()));

        let mut shown = HashSet::new();
        for board in old.iter().filter_map(|(.., board)| board.as_deref()).collect::<HashSet<_>>() {
            shown.extend(leaderboards::shown(&mut transaction, board).await?);
        }
        // Each is the id of a solo game or of a match.
        let ids: Vec<_> = old.into_iter().map(|(_, _, id, _)| id).filter(|id| !shown.contains(id)).collect();
        let list: String = (1..=ids.len()).map(|number| format!(", ${number}")).collect();
        let condition = format!("id IN (''{list}) OR match_id IN (''{list})");
        let removed = match delete(&mut transaction, &condition, &ids).await {
            Ok(removed) => removed,
            // A transaction that is only dropped would keep the lock until its connection is used again.
            Err(cause) => return transaction.rollback().await.and(Err(cause)),
        };
        transaction.commit().await?;
        self.after = last;
        Ok(Some(removed).filter(|removed| !removed.0.is_empty()))
    }
}
