//! Each name's best games, and where a game stands among them.

use std::time::{Duration, SystemTime};

use serde::Serialize;
use sqlx::AnyConnection;

use super::games::{Entry, select};
use super::labels::{board_from_label, board_label};
use super::sql::micros;
use super::{Lane, Store, Unavailable};
use crate::contest::CONTESTS;
use crate::contest::ranking::{Division, Leaderboard, Unranked};
use crate::protocol::GameId;

pub const DAY: Duration = Duration::from_secs(86_400);
pub const WEEK: Duration = Duration::from_secs(7 * 86_400);

/// The top of the board `$1` since the time `$2`: rows of `bests` that no other of their name and period outranks.
const TOP: &str = "SELECT id, merit, ended FROM bests AS best WHERE board = $1 AND ended >= $2 AND NOT EXISTS ( \
         SELECT 1 FROM bests AS other \
         WHERE other.board = best.board AND other.name_key = best.name_key AND other.merit >= best.merit \
           AND other.ended >= $2 AND (other.merit, best.ended, best.id) > (best.merit, other.ended, other.id)) \
     ORDER BY merit DESC, ended, id LIMIT 100";

/// It serializes as the routes show it.
#[derive(Serialize)]
pub struct Standing {
    mode: &'static str,
    by: &'static str,
    /// Among the other names' bests of all time.
    pub rank: i64,
    best: bool,
    /// The best game of its name, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_game: Option<BestGame>,
}

#[derive(Serialize)]
pub struct BestGame {
    pub id: String,
    pub score: i64,
    pub ms: i64,
    pub rank: i64,
}

impl Store {
    /// Each name's best of the last `period`, or of all time, best first.
    pub async fn scores(&self, board: Leaderboard, period: Option<Duration>) -> Result<Vec<Entry>, Unavailable> {
        let top = format!("({TOP}) AS top JOIN games ON games.id = top.id ORDER BY top.merit DESC, top.ended, top.id");
        self.entries(Lane::Quick, sqlx::query(select(&top)).bind(board_label(board)).bind(start_of(period))).await
    }

    /// Where a game stands, or would stand if it had a name. `None` if there is no such game.
    pub async fn standing(&self, id: GameId) -> Result<Option<Result<Standing, Unranked>>, Unavailable> {
        type Stored = (Option<String>, Option<String>, Option<String>, i64, i64, i64);
        self.request(Lane::Quick, async |connection| {
            let game = sqlx::query_as("SELECT board, unranked, name_key, merit, ended, guest FROM games WHERE id = $1");
            let game: Option<Stored> = game.bind(id.to_string()).fetch_optional(&mut *connection).await?;
            let Some((label, unranked, name_key, merit, ended, guest)) = game else { return Ok(None) };
            if guest == 1 {
                return Ok(Some(Err(Unranked::Guest)));
            }
            let Some(board) = label.as_deref().and_then(board_from_label) else {
                return Ok(unranked.and_then(|label| label.parse().ok()).map(Err));
            };
            let own = sqlx::query_as(
                "SELECT bests.id, score, ms, bests.merit, bests.ended FROM bests JOIN games ON games.id = bests.id \
                 WHERE bests.board = $1 AND bests.name_key = $2 ORDER BY bests.merit DESC, bests.ended LIMIT 1",
            );
            let own: Option<(String, i64, i64, i64, i64)> =
                own.bind(&label).bind(&name_key).fetch_optional(&mut *connection).await?;
            let mut best_game = None;
            if let Some((id, score, ms, best_merit, best_ended)) = own
                && (best_merit, ended) > (merit, best_ended)
            {
                let rank = 1 + names_ahead(connection, board, best_merit, best_ended).await?;
                best_game = Some(BestGame { id, score, ms, rank });
            }
            let others_ahead = names_ahead(connection, board, merit, ended).await? - i64::from(best_game.is_some());
            let (mode, by) = (board.0.name, board.1.into());
            Ok(Some(Ok(Standing { mode, by, rank: 1 + others_ahead, best: best_game.is_none(), best_game })))
        })
        .await
    }
}

async fn names_ahead(connection: &mut AnyConnection, board: Leaderboard, merit: i64, ended: i64) -> sqlx::Result<i64> {
    let count = sqlx::query_scalar(
        "SELECT COUNT(DISTINCT name_key) FROM bests WHERE board = $1 AND merit >= $2 AND (merit > $2 OR ended < $3)",
    );
    count.bind(board_label(board)).bind(merit).bind(ended).fetch_one(connection).await
}

/// The ids of the games that a board shows for any period.
pub(super) async fn shown(connection: &mut AnyConnection, board: &str) -> sqlx::Result<Vec<String>> {
    let mut ids = Vec::new();
    for period in [None, Some(WEEK), Some(DAY)] {
        let top = sqlx::query_scalar::<_, String>(TOP).bind(board).bind(start_of(period));
        ids.extend(top.fetch_all(&mut *connection).await?);
    }
    Ok(ids)
}

/// Enters a named game if it is ranked, and removes the earlier ones that it beats. Of equal games the first and the
/// latest stay.
pub(super) async fn enter(connection: &mut AnyConnection, id: &str) -> sqlx::Result<()> {
    let insert = sqlx::query_as(
        "INSERT INTO bests (id, board, name_key, merit, ended) SELECT id, board, name_key, merit, ended FROM games \
         WHERE id = $1 AND board IS NOT NULL RETURNING board, name_key, merit, ended",
    );
    let entered: Option<(String, String, i64, i64)> = insert.bind(id).fetch_optional(&mut *connection).await?;
    let Some((board, name_key, merit, ended)) = entered else { return Ok(()) };
    let remove = sqlx::query(
        "DELETE FROM bests WHERE board = $1 AND name_key = $2 AND merit <= $3 AND ended <= $4 AND id <> $5 AND ( \
             merit < $3 OR ended > (SELECT MIN(ended) FROM bests WHERE board = $1 AND name_key = $2 AND merit = $3))",
    );
    remove.bind(board).bind(name_key).bind(merit).bind(ended).bind(id).execute(connection).await.map(drop)
}

/// Brings back the games of a name that a removed one had beaten.
pub(super) async fn rebuild(connection: &mut AnyConnection, board: &str, name_key: &str) -> sqlx::Result<()> {
    let insert = sqlx::query(
        "INSERT INTO bests (id, board, name_key, merit, ended) SELECT id, board, name_key, merit, ended FROM ( \
             SELECT id, board, name_key, merit, ended, MAX(merit) OVER (ORDER BY ended DESC) AS best_since \
             FROM games WHERE board = $1 AND name_key = $2) AS own \
         WHERE merit = best_since ON CONFLICT (id) DO NOTHING",
    );
    insert.bind(board).bind(name_key).execute(connection).await.map(drop)
}

/// Works out the bests of these names anew, after games have come to them or left them.
pub(super) async fn rebuild_names(connection: &mut AnyConnection, name_keys: &[String]) -> sqlx::Result<()> {
    let boards = |&contest| [Division::Players, Division::Scripts].map(|by| board_label(Leaderboard(contest, by)));
    let boards: Vec<String> = CONTESTS.iter().flat_map(boards).collect();
    for board in boards {
        for name_key in name_keys {
            let delete = sqlx::query("DELETE FROM bests WHERE board = $1 AND name_key = $2");
            delete.bind(&board).bind(name_key).execute(&mut *connection).await?;
        }
        for name_key in name_keys {
            rebuild(connection, &board, name_key).await?;
        }
    }
    Ok(())
}

fn start_of(period: Option<Duration>) -> i64 {
    period.map_or(0, |period| micros(SystemTime::now() - period))
}
