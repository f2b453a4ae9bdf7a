//! Deletes games and players, and keeps the leaderboards, the profiles and the matches in step.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, SystemTime};

use sqlx::{AnyConnection, AssertSqlSafe};

use super::players::note_change;
use super::{leaderboards, tallies};
use crate::contest::ranking::Unranked;
use crate::protocol::{GameId, Name, PlayerId};

/// A running server writes in between.
pub const GAMES_AT_ONCE: usize = 1000;

pub enum Target {
    /// Every game of the name, and its player.
    Name(Name),
    /// The player, and the games played with the key.
    Player(PlayerId),
    Game(GameId),
}

/// The end, name's key, board and match of a game that has gone.
type Gone = (i64, Option<String>, Option<String>, Option<String>);

pub struct Removed(pub Vec<Gone>);

/// For a caller that has begun to write. Says how many games it found. If they are [`GAMES_AT_ONCE`], call it again.
pub async fn remove(connection: &mut AnyConnection, target: &Target) -> sqlx::Result<usize> {
    let (games, player, value) = match *target {
        Target::Name(name) => ("name_key = $1", "name_key = $1", name.key()),
        Target::Player(id) => ("player = CAST($1 AS BIGINT)", "id = CAST($1 AS BIGINT)", id.0.to_string()),
        Target::Game(id) => return remove_game(connection, id).await,
    };
    let oldest = |count| format!("id IN (SELECT id FROM games WHERE {games} ORDER BY ended, id LIMIT {count})");
    let seats = blank(connection, &oldest(GAMES_AT_ONCE), &value).await?;
    // What is left of those games is solo.
    let found = seats + delete(connection, &oldest(GAMES_AT_ONCE - seats), std::slice::from_ref(&value)).await?.0.len();
    if found < GAMES_AT_ONCE {
        // The player goes last, so that the key still works if this is cut short.
        let delete =
            sqlx::query_as(AssertSqlSafe(format!("DELETE FROM players WHERE {player} RETURNING id, name_key")));
        let deleted: Vec<(i64, String)> = delete.bind(&value).fetch_all(&mut *connection).await?;
        for (id, name_key) in deleted {
            note_change(connection, Some(PlayerId(id))).await?;
            leaderboards::rebuild_names(connection, &[name_key]).await?;
        }
    }
    Ok(found)
}

async fn remove_game(connection: &mut AnyConnection, id: GameId) -> sqlx::Result<usize> {
    let Removed(games) = delete(connection, "id = $1", &[id.to_string()]).await?;
    if let [(_, Some(name_key), Some(board), _)] = &games[..] {
        leaderboards::rebuild(connection, board, name_key).await?;
    }
    Ok(games.len())
}

/// Takes the name and the inputs from the seats of matches that meet a condition, and says how many there were. The
/// seats stay for the others' sake, so a match goes once all of its seats are blank.
pub async fn blank(connection: &mut AnyConnection, condition: &str, value: &str) -> sqlx::Result<usize> {
    let seats = format!("{condition} AND match_id IS NOT NULL");
    tallies::subtract(connection, &seats, &[value.to_string()]).await?;
    let changes = format!("DELETE FROM rating_changes WHERE id IN (SELECT id FROM games WHERE {seats})");
    sqlx::query(AssertSqlSafe(changes)).bind(value).execute(&mut *connection).await?;
    let label = <&str>::from(Unranked::Forgotten);
    let sql = format!(
        "UPDATE games SET name = NULL, name_key = NULL, player = NULL, guest = 0, token_hash = NULL, inputs = NULL, \
         ignored = NULL, unranked = '{label}' WHERE {seats} RETURNING match_id"
    );
    let update = sqlx::query_scalar(AssertSqlSafe(sql)).bind(value);
    let matches: Vec<String> = update.fetch_all(&mut *connection).await?;
    for id in &matches {
        // Some seats may have yet to be written.
        let others = "SELECT COALESCE(MAX(players), 1) - COUNT(*) FROM games WHERE match_id = $1 AND unranked = $2";
        if sqlx::query_scalar::<_, i64>(others).bind(id).bind(label).fetch_one(&mut *connection).await? == 0 {
            delete(connection, "match_id = $1", std::slice::from_ref(id)).await?;
        }
    }
    Ok(matches.len())
}

/// Deletes the games that meet a condition, whose parameters are `values`, and each match that is then empty.
pub async fn delete(connection: &mut AnyConnection, condition: &str, values: &[String]) -> sqlx::Result<Removed> {
    tallies::subtract(connection, condition, values).await?;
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
