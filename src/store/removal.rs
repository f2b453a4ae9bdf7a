//! Deletes games, and keeps the total, the leaderboards and the matches in step.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, SystemTime};

use sqlx::{AnyConnection, AssertSqlSafe};

use super::{add_to_total, leaderboards, placeholders};
use crate::protocol::{GameId, Name};

/// A running server writes in between.
pub const GAMES_AT_ONCE: usize = 1000;

pub enum Target {
    Name(Name),
    Game(GameId),
}

/// For a caller that has begun to write.
pub(super) async fn remove(
    connection: &mut AnyConnection,
    target: &Target,
    removed: &mut Removed,
) -> sqlx::Result<usize> {
    let games = match target {
        Target::Name(name) => {
            sqlx::query_as("SELECT id, board, name_key FROM games WHERE name_key = $1 ORDER BY ended LIMIT $2")
                .bind(name.key())
                .bind(GAMES_AT_ONCE as i64)
        }
        Target::Game(id) => sqlx::query_as("SELECT id, board, name_key FROM games WHERE id = $1").bind(id.to_string()),
    };
    let games: Vec<(String, Option<String>, Option<String>)> = games.fetch_all(&mut *connection).await?;
    let ids: Vec<_> = games.iter().map(|(id, ..)| id.clone()).collect();
    removed.delete(connection, "id", &ids).await?;
    if let (Target::Game(_), [(_, Some(board), Some(name_key))]) = (target, &games[..]) {
        leaderboards::rebuild(connection, board, name_key).await?;
    }
    Ok(games.len())
}

/// Counts the games that have gone.
#[derive(Default)]
pub struct Removed {
    pub games: usize,
    named: usize,
    latest_end: i64,
}

impl Removed {
    /// Deletes the games that have one of these ids in this column, and each match that is then empty.
    pub async fn delete(
        &mut self,
        connection: &mut AnyConnection,
        column: &'static str,
        ids: &[String],
    ) -> sqlx::Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        let sql = format!(
            "DELETE FROM games WHERE {column} IN ({}) RETURNING ended, name, match_id",
            placeholders(ids.len())
        );
        let delete = ids.iter().fold(sqlx::query_as(AssertSqlSafe(sql)).persistent(false), |query, id| query.bind(id));
        let gone: Vec<(i64, Option<String>, Option<String>)> = delete.fetch_all(&mut *connection).await?;
        for (ended, name, _) in &gone {
            self.games += 1;
            self.named += usize::from(name.is_some());
            self.latest_end = self.latest_end.max(*ended);
        }
        for id in gone.iter().filter_map(|(.., match_id)| match_id.as_deref()).collect::<HashSet<_>>() {
            let delete = "DELETE FROM matches WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM games WHERE match_id = $1)";
            sqlx::query(delete).bind(id).execute(&mut *connection).await?;
        }
        add_to_total(connection, -(gone.len() as i64)).await.map(drop)
    }
}

impl fmt::Display for Removed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Removed { games, named, latest_end } = *self;
        let latest = (SystemTime::UNIX_EPOCH + Duration::from_micros(latest_end as u64)).min(SystemTime::now());
        let (plural, latest) = (if games == 1 { "" } else { "s" }, humantime::format_rfc3339_seconds(latest));
        write!(f, "removed {games} game{plural} ({named} named) that ended by {latest}")
    }
}
