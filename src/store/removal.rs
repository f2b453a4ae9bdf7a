//! Deletes games, and keeps the leaderboards and the matches in step.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, SystemTime};

use sqlx::{AnyConnection, AssertSqlSafe};

use super::leaderboards;
use crate::protocol::{GameId, Name};

/// A running server writes in between.
pub const GAMES_AT_ONCE: usize = 1000;

pub enum Target {
    Name(Name),
    Game(GameId),
}

/// The end, name's key, board and match of a game that has gone.
type Gone = (i64, Option<String>, Option<String>, Option<String>);

pub struct Removed(pub Vec<Gone>);

/// For a caller that has begun to write. Says how many games it found.
pub async fn remove(connection: &mut AnyConnection, target: &Target) -> sqlx::Result<usize> {
    let oldest_of_name =
        format!("id IN (SELECT id FROM games WHERE name_key = $1 ORDER BY ended LIMIT {GAMES_AT_ONCE})");
    let Removed(games) = match target {
        Target::Name(name) => delete(connection, &oldest_of_name, &[name.key()]).await?,
        Target::Game(id) => delete(connection, "id = $1", &[id.to_string()]).await?,
    };
    if let (Target::Game(_), [(_, Some(name_key), Some(board), _)]) = (target, &games[..]) {
        leaderboards::rebuild(connection, board, name_key).await?;
    }
    Ok(games.len())
}

/// Deletes the games that meet a condition, whose parameters are `values`, and each match that is then empty.
pub async fn delete(connection: &mut AnyConnection, condition: &str, values: &[String]) -> sqlx::Result<Removed> {
    let sql = format!("DELETE FROM games WHERE {condition} RETURNING ended, name_key, board, match_id");
    let delete = values.iter().fold(sqlx::query_as(AssertSqlSafe(sql)).persistent(false), |query, id| query.bind(id));
    let removed = Removed(delete.fetch_all(&mut *connection).await?);
    for id in removed.0.iter().filter_map(|(.., match_id)| match_id.as_deref()).collect::<HashSet<_>>() {
        let delete = "DELETE FROM matches WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM games WHERE match_id = $1)";
        sqlx::query(delete).bind(id).execute(&mut *connection).await?;
    }
    Ok(removed)
}

impl fmt::Display for Removed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, named) = (self.0.len(), self.0.iter().filter(|(_, name_key, ..)| name_key.is_some()).count());
        let latest_end = self.0.iter().fold(0, |latest, &(ended, ..)| ended.max(latest));
        let latest = (SystemTime::UNIX_EPOCH + Duration::from_micros(latest_end as u64)).min(SystemTime::now());
        let (plural, latest) = (if games == 1 { "" } else { "s" }, humantime::format_rfc3339_seconds(latest));
        write!(f, "removed {games} game{plural} ({named} named) that ended by {latest}")
    }
}
