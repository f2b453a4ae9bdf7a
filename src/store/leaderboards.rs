//! Each name's best games, and where a game stands among them.

use std::time::{Duration, SystemTime};

use sqlx::AnyConnection;

use super::games::{Entry, entry, entry_columns};
use super::labels::{Label, board_from_label, board_label};
use super::{Lane, Store, Unavailable, micros};
use crate::contest::ranking::{Leaderboard, Unranked};
use crate::protocol::GameId;

pub const DAY: Duration = Duration::from_secs(86_400);
pub const WEEK: Duration = Duration::from_secs(7 * 86_400);

/// The top of the board `$1` since the time `$2`: rows of `bests` that no other of their name and period outranks.
macro_rules! top {
    () => {
        "SELECT id, merit, ended FROM bests AS best WHERE board = $1 AND ended >= $2 AND NOT EXISTS ( \
             SELECT 1 FROM bests AS other \
             WHERE other.board = best.board AND other.name_key = best.name_key AND other.merit >= best.merit \
               AND other.ended >= $2 AND (other.merit, best.ended, best.id) > (best.merit, other.ended, other.id)) \
         ORDER BY merit DESC, ended, id LIMIT 100"
    };
}

/// A row of `bests`.
pub(super) struct Best {
    pub id: String,
    pub board: String,
    pub name_key: String,
    pub merit: i64,
    pub ended: i64,
}

pub struct Placing {
    pub board: Leaderboard,
    /// Among the other names' bests of all time.
    pub rank: i64,
    /// The best game of its name, if that is another.
    pub better: Option<BestGame>,
}

#[derive(serde::Serialize)]
pub struct BestGame {
    pub id: String,
    pub score: i64,
    pub ms: i64,
    pub rank: i64,
}

impl Best {
    /// Also removes the earlier games that this one beats. Of equal games the first and the latest stay.
    pub async fn add(&self, connection: &mut AnyConnection) -> sqlx::Result<()> {
        let remove = sqlx::query(
            "DELETE FROM bests WHERE board = $1 AND name_key = $2 AND merit <= $3 AND ended <= $4 AND (merit < $3 \
                 OR ended > (SELECT MIN(ended) FROM bests WHERE board = $1 AND name_key = $2 AND merit = $3))",
        );
        let insert = sqlx::query("INSERT INTO bests (board, name_key, merit, ended, id) VALUES ($1, $2, $3, $4, $5)");
        let [remove, insert] = [remove, insert]
            .map(|query| query.bind(&self.board).bind(&self.name_key).bind(self.merit).bind(self.ended));
        remove.execute(&mut *connection).await?;
        insert.bind(&self.id).execute(connection).await.map(drop)
    }
}

impl Store {
    /// Each name's best of the last `period`, or of all time, best first.
    pub async fn scores(&self, board: Leaderboard, period: Option<Duration>) -> Result<Vec<Entry>, Unavailable> {
        let query = sqlx::query(concat!(
            "SELECT ",
            entry_columns!(),
            " FROM (",
            top!(),
            ") AS top JOIN games ON games.id = top.id \
             ORDER BY top.merit DESC, top.ended, top.id"
        ));
        let query = query.bind(board_label(board)).bind(start_of(period));
        self.request(Lane::Quick, async |connection| query.try_map(entry).fetch_all(connection).await).await
    }

    /// Where a game stands, or would stand if it had a name. `None` if there is no such game.
    pub async fn placing(&self, id: GameId) -> Result<Option<Result<Placing, Unranked>>, Unavailable> {
        type Stored = (Option<String>, Option<String>, Option<String>, i64, i64);
        self.request(Lane::Quick, async |connection| {
            let game = sqlx::query_as("SELECT board, unranked, name_key, merit, ended FROM games WHERE id = $1");
            let game: Option<Stored> = game.bind(id.to_string()).fetch_optional(&mut *connection).await?;
            let Some((label, unranked, name_key, merit, ended)) = game else { return Ok(None) };
            let Some(board) = label.as_deref().and_then(board_from_label) else {
                return Ok(unranked.as_deref().and_then(Unranked::from_label).map(Err));
            };
            let own = sqlx::query_as(
                "SELECT bests.id, score, ms, bests.merit, bests.ended FROM bests JOIN games ON games.id = bests.id \
                 WHERE bests.board = $1 AND bests.name_key = $2 ORDER BY bests.merit DESC, bests.ended LIMIT 1",
            );
            let own: Option<(String, i64, i64, i64, i64)> =
                own.bind(&label).bind(&name_key).fetch_optional(&mut *connection).await?;
            let mut better = None;
            if let Some((id, score, ms, best_merit, best_ended)) = own
                && (best_merit, ended) > (merit, best_ended)
            {
                let rank = 1 + names_ahead(connection, board, best_merit, best_ended).await?;
                better = Some(BestGame { id, score, ms, rank });
            }
            let others_ahead = names_ahead(connection, board, merit, ended).await? - i64::from(better.is_some());
            Ok(Some(Ok(Placing { board, rank: 1 + others_ahead, better })))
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
        let top = sqlx::query_scalar::<_, String>(top!()).bind(board).bind(start_of(period));
        ids.extend(top.fetch_all(&mut *connection).await?);
    }
    Ok(ids)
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

fn start_of(period: Option<Duration>) -> i64 {
    period.map_or(0, |period| micros(SystemTime::now() - period))
}
