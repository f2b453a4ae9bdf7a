//! Results as rows.

use std::time::SystemTime;

use sqlx::AnyConnection;

use super::labels::board_label;
use super::naming::token_hash;
use super::sql::micros;
use super::{leaderboards, ownership, ratings, removal, tallies};
use crate::contest::ranking::{Leaderboard, Unranked};
use crate::game::results::{Figures, MatchResult, Outcome, Record};

/// Some of its games may be there already, as after a commit whose answer was lost.
pub async fn insert(connection: &mut AnyConnection, outcome: &Outcome) -> sqlx::Result<()> {
    match outcome {
        Outcome::Solo(record) => insert_game(connection, record, None, None).await,
        Outcome::Match(result) => insert_match(connection, result).await,
    }
}

async fn insert_match(connection: &mut AnyConnection, result: &MatchResult) -> sqlx::Result<()> {
    let id = result.id.to_string();
    let insert = sqlx::query(
        "INSERT INTO matches (id, ended, setup, pace, party, round) VALUES ($1, $2, $3, $4, $5, $6) \
         ON CONFLICT (id) DO UPDATE SET ended = $2",
    )
    .bind(&id)
    .bind(result.is_over.then(|| micros(SystemTime::now())))
    .bind(result.terms.setup(result.seed).to_string())
    .bind(result.terms.pace.map(|pace| i64::from(pace.pieces_a_second())))
    .bind(result.party.map(|round| round.party.to_string()))
    .bind(result.party.map(|round| round.number as i64));
    insert.execute(&mut *connection).await?;
    for seat in &result.seats {
        let place = seat.place.map(i64::from);
        if let Some(record) = &seat.record {
            insert_game(connection, record, Some(result), place).await?;
        } else if result.is_over {
            // A player who left may have gone ahead before the place was certain. An abort takes places back.
            let update = sqlx::query("UPDATE games SET place = $3 WHERE id = $1 AND match_id = $2");
            update.bind(seat.game.to_string()).bind(&id).bind(place).execute(&mut *connection).await?;
        }
    }
    if result.is_over && result.seats.iter().all(|seat| seat.place.is_some()) {
        decide(connection, &id, result).await?;
    }
    Ok(())
}

/// Only the first time that the match is written.
async fn decide(connection: &mut AnyConnection, id: &str, result: &MatchResult) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE matches SET decided = 1 WHERE id = $1 AND decided = 0").bind(id);
    if update.execute(&mut *connection).await?.rows_affected() == 1 {
        tallies::add_decided_match(connection, id).await?;
        ratings::rate(connection, result).await?;
    }
    Ok(())
}

async fn insert_game(
    connection: &mut AnyConnection,
    record: &Record,
    of_match: Option<&MatchResult>,
    place: Option<i64>,
) -> sqlx::Result<()> {
    let Figures { ms, score, lines, pieces, keys, peak_keys, attack, presses, finesse } = record.figures;
    let id = record.id.to_string();
    let identity = match record.identity {
        Some(identity) => ownership::settle(connection, identity, record.ended).await?,
        None => None,
    };
    let is_deleted = record.identity.is_some() && identity.is_none();
    if is_deleted && of_match.is_none() {
        return Ok(());
    }
    let (name, (player, guest)) = (identity.map(|identity| identity.name), ownership::columns(identity));
    let ranking = record.ranking.and_then(|board| if guest == 1 { Err(Unranked::Guest) } else { Ok(board) });
    let merit = record.ranking.map_or(score as i64, |Leaderboard(contest, _)| contest.merit(score, ms));
    let insert = sqlx::query(
        "INSERT INTO games (id, ended, name, name_key, match_id, players, event, board, unranked, merit, token_hash, \
                            setup, inputs, ignored, place, player, guest, timed, \
                            ms, score, lines, pieces, keys, peak_keys, attack, presses, finesse) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, \
                 $23, $24, $25, $26, $27) \
         ON CONFLICT (id) DO NOTHING",
    )
    .bind(&id)
    .bind(micros(record.ended))
    .bind(name.map(|name| name.to_string()))
    .bind(name.map(|name| name.key()))
    .bind(of_match.map(|result| result.id.to_string()))
    .bind(of_match.map_or(1, |result| result.seats.len() as i64))
    .bind(<&str>::from(record.event))
    .bind(ranking.ok().map(board_label))
    .bind(ranking.err().map(<&str>::from))
    .bind(merit)
    .bind(record.token.map(token_hash))
    .bind(&record.setup)
    .bind(&record.inputs)
    .bind(record.ignored.as_ref().map(|ignored| serde_json::json!(ignored).to_string()))
    .bind(place)
    .bind(player)
    .bind(guest)
    .bind(i64::from(record.timed));
    let figures = [ms, score, lines.into(), pieces, keys, peak_keys, attack, presses];
    let insert = figures.into_iter().fold(insert, |insert, figure| insert.bind(figure as i64));
    let insert = insert.bind(finesse.map(i64::from));
    let is_new = insert.execute(&mut *connection).await?.rows_affected() == 1;
    if is_deleted {
        removal::blank(connection, "id = $1", &id).await?;
    } else if is_new && name.is_some() {
        tallies::add_new_game(connection, &id).await?;
        if ranking.is_ok() {
            leaderboards::enter(connection, &id).await?;
        }
    }
    Ok(())
}
