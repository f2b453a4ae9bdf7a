//! A result as a row.

use sqlx::AnyConnection;

use super::labels::{Label, board_label};
use super::leaderboards::Best;
use super::micros;
use super::naming::token_hash;
use crate::contest::ranking::{Contest, Leaderboard};
use crate::game::results::{Figures, Record};

/// False if the game is there already, as after a commit whose answer was lost.
pub async fn insert(connection: &mut AnyConnection, record: &Record) -> sqlx::Result<bool> {
    let Figures { ms, score, lines, pieces, keys, peak_keys, attack } = record.figures;
    let (id, ended, name_key) = (record.id.to_string(), micros(record.ended), record.name.map(|name| name.key()));
    let merit =
        if matches!(record.ranking, Ok(Leaderboard(Contest::Sprint40, _))) { -(ms as i64) } else { score as i64 };
    let board = record.ranking.ok().map(board_label);
    let insert = sqlx::query(
        "INSERT INTO games (id, ended, name, name_key, match_id, players, event, board, unranked, merit, token_hash, \
                            setup, inputs, ignored, ms, score, lines, pieces, keys, peak_keys, attack) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21) \
         ON CONFLICT (id) DO NOTHING",
    )
    .bind(&id)
    .bind(ended)
    .bind(record.name.map(|name| name.to_string()))
    .bind(&name_key)
    .bind(record.round.map(|round| round.id.to_string()))
    .bind(record.round.map_or(1, |round| round.players as i64))
    .bind(record.event.label())
    .bind(&board)
    .bind(record.ranking.err().map(Label::label))
    .bind(merit)
    .bind(record.token.map(token_hash))
    .bind(&record.setup)
    .bind(&record.inputs)
    .bind(record.ignored.as_ref().map(|ignored| serde_json::json!(ignored).to_string()));
    let figures = [ms, score, lines.into(), pieces, keys, peak_keys, attack];
    let insert = figures.into_iter().fold(insert, |insert, figure| insert.bind(figure as i64));
    let is_new = insert.execute(&mut *connection).await?.rows_affected() == 1;
    if let (true, Some(board), Some(name_key)) = (is_new, board, name_key) {
        Best { id, board, name_key, merit, ended }.add(connection).await?;
    }
    Ok(is_new)
}
