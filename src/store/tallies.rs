//! Keeps the sums behind profiles in step with the games. Whatever removes games, or changes whose they are, first
//! subtracts them, and afterwards adds those that remain.

use sqlx::{AnyConnection, AssertSqlSafe};

/// Each of these adds `{sign}` times the games that are `chosen`.
const GAMES: &str = "INSERT INTO tallies (player, name_key, games, ms, lines, pieces) \
     SELECT player, name_key, {sign}COUNT(*), {sign}SUM(ms), {sign}SUM(lines), {sign}SUM(pieces) \
     FROM counted_games WHERE id IN (SELECT id FROM chosen) GROUP BY player, name_key \
     ON CONFLICT (player, name_key) DO UPDATE SET games = tallies.games + excluded.games, \
         ms = tallies.ms + excluded.ms, lines = tallies.lines + excluded.lines, pieces = tallies.pieces + excluded.pieces";
const MATCHES: &str = "INSERT INTO tallies (player, name_key, matches, wins) \
     SELECT player, name_key, {sign}COUNT(*), {sign}COUNT(*) FILTER (WHERE place = 1) FROM counted_games \
     WHERE id IN (SELECT id FROM chosen) AND (SELECT decided FROM matches WHERE matches.id = match_id) = 1 \
     GROUP BY player, name_key \
     ON CONFLICT (player, name_key) DO UPDATE SET \
         matches = tallies.matches + excluded.matches, wins = tallies.wins + excluded.wins";
const RIVALRIES: &str = "INSERT INTO rivalries (player, name_key, rival, rival_key, matches, wins) \
     SELECT own.player, own.name_key, other.player, other.name_key, \
         {sign}COUNT(*), {sign}COUNT(*) FILTER (WHERE own.place < other.place) \
     FROM counted_games AS own JOIN counted_games AS other ON other.match_id = own.match_id AND other.place <> own.place \
     WHERE own.match_id IN (SELECT matches.id FROM chosen JOIN matches ON matches.id = match_id WHERE decided = 1) \
         AND (own.id || '' IN (SELECT id FROM chosen) OR other.id || '' IN (SELECT id FROM chosen)) \
     GROUP BY own.player, own.name_key, other.player, other.name_key \
     ON CONFLICT (player, name_key, rival, rival_key) DO UPDATE SET \
         matches = rivalries.matches + excluded.matches, wins = rivalries.wins + excluded.wins";

/// Its match, if it has one, is not decided yet.
pub async fn add_new_game(connection: &mut AnyConnection, id: &str) -> sqlx::Result<()> {
    count(connection, &[GAMES], "+", "id = $1", &[id.to_string()]).await
}

/// Its games have been added already.
pub async fn add_decided_match(connection: &mut AnyConnection, id: &str) -> sqlx::Result<()> {
    count(connection, &[MATCHES, RIVALRIES], "+", "match_id = $1", &[id.to_string()]).await
}

/// The games that meet a condition, whose parameters are `values`.
pub async fn add(connection: &mut AnyConnection, condition: &str, values: &[String]) -> sqlx::Result<()> {
    count(connection, &[GAMES, MATCHES, RIVALRIES], "+", condition, values).await
}

pub async fn subtract(connection: &mut AnyConnection, condition: &str, values: &[String]) -> sqlx::Result<()> {
    count(connection, &[GAMES, MATCHES, RIVALRIES], "-", condition, values).await?;
    // A name must leave with its last game.
    for delete in ["DELETE FROM tallies WHERE games <= 0", "DELETE FROM rivalries WHERE matches <= 0"] {
        sqlx::query(delete).execute(&mut *connection).await?;
    }
    Ok(())
}

async fn count(
    connection: &mut AnyConnection,
    statements: &[&str],
    sign: &str,
    condition: &str,
    values: &[String],
) -> sqlx::Result<()> {
    for statement in statements {
        let statement = statement.replace("{sign}", sign);
        let sql = format!("WITH chosen AS (SELECT id, match_id FROM games WHERE {condition}) {statement}");
        // A long list of ids is seldom of the same length twice.
        let query = sqlx::query(AssertSqlSafe(sql)).persistent(values.len() == 1);
        values.iter().fold(query, |query, value| query.bind(value)).execute(&mut *connection).await?;
    }
    Ok(())
}
