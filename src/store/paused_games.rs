//! Timed solo games that a stop has interrupted. Deleting a game's row is what takes it over, so only one server can.

use std::time::{Duration, SystemTime};

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tracing::warn;

use super::naming::token_hash;
use super::removal::remove;
use super::sql::{begin_writing, micros, parsed};
use super::{Lane, Location, Store, Target, Unavailable, ownership};
use crate::contest::timekeeper::Reading;
use crate::engine::Pace;
use crate::game::paused::{PausedGame, Progress};
use crate::protocol::Token;

/// How long after its last frame a game can go on.
const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
const GAMES_AT_ONCE: usize = 500;

impl Store {
    pub fn outlives_server(&self) -> bool {
        !matches!(self.location, Location::Memory)
    }

    /// It follows the writing of their results, so that whoever takes a game over also finds its result.
    pub(super) async fn save_paused_games(&self, games: &[PausedGame]) {
        for games in games.chunks(GAMES_AT_ONCE).filter(|_| self.outlives_server()) {
            let save = async |connection: &mut AnyConnection| {
                let mut transaction = begin_writing(connection).await?;
                sqlx::query("DELETE FROM paused_games WHERE heard < $1")
                    .bind(oldest())
                    .execute(&mut *transaction)
                    .await?;
                for game in games {
                    insert(&mut transaction, game).await?;
                }
                transaction.commit().await
            };
            if self.request(Lane::Quick, save).await.is_err() {
                return warn!("interrupted games cannot go on, since the database {} did not take them", self.location);
            }
        }
    }

    /// It takes no lock, so that wrong tokens hold up no result.
    pub async fn has_paused_game(&self, token: Token) -> Result<bool, Unavailable> {
        let query = sqlx::query("SELECT id FROM paused_games WHERE token_hash = $1 AND heard >= $2");
        let query = query.bind(token_hash(token)).bind(oldest());
        self.request(Lane::Quick, async |connection| Ok(query.fetch_optional(connection).await?.is_some())).await
    }

    /// Removes the game and the result that its stop left. `None` if another server was first.
    pub async fn take_paused_game(&self, token: Token) -> Result<Option<PausedGame>, Unavailable> {
        self.request(Lane::Quick, async move |connection| {
            let mut transaction = begin_writing(connection).await?;
            let take = sqlx::query("DELETE FROM paused_games WHERE token_hash = $1 RETURNING *");
            let row = take.bind(token_hash(token)).fetch_optional(&mut *transaction).await?;
            // A transaction that is only dropped would keep the lock until its connection is used again.
            let Some(row) = row else { return transaction.rollback().await.map(|()| None) };
            let mut game = read(&row, token)?;
            // The token may have named the result meanwhile.
            let result = sqlx::query("SELECT name, player, guest FROM games WHERE id = $1").bind(game.id.to_string());
            if let Some(result) = result.fetch_optional(&mut *transaction).await? {
                game.identity = ownership::read(&result)?.or(game.identity);
            }
            remove(&mut transaction, &Target::Game(game.id)).await?;
            transaction.commit().await?;
            Ok(Some(game))
        })
        .await
    }
}

/// It comes before the results go, since only its result may know a game's name.
pub(super) async fn forget(connection: &mut AnyConnection, target: &Target) -> sqlx::Result<()> {
    let delete = match target {
        Target::Name(name) => sqlx::query(
            "DELETE FROM paused_games WHERE name_key = $1 OR id IN (SELECT id FROM games WHERE name_key = $1)",
        )
        .bind(name.key()),
        Target::Player(id) => {
            sqlx::query("DELETE FROM paused_games WHERE player = $1 OR id IN (SELECT id FROM games WHERE player = $1)")
                .bind(id.0)
        }
        Target::Game(id) => sqlx::query("DELETE FROM paused_games WHERE id = $1").bind(id.to_string()),
    };
    delete.execute(connection).await.map(drop)
}

fn oldest() -> i64 {
    micros(SystemTime::now() - KEPT_FOR)
}

async fn insert(connection: &mut AnyConnection, game: &PausedGame) -> sqlx::Result<()> {
    let Progress { pace, predicts, heard, reading } = game.progress;
    let identity = match game.identity {
        Some(identity) => ownership::settle(connection, identity, heard).await?,
        None => None,
    };
    if game.identity.is_some() && identity.is_none() {
        return Ok(());
    }
    let (name, (player, guest)) = (identity.map(|identity| identity.name), ownership::columns(identity));
    let insert = sqlx::query(
        "INSERT INTO paused_games (token_hash, id, name, name_key, setup, inputs, ignored, pace, is_recorded, \
                                   is_arranged, is_page, heard, clock, played, behind, ran_ahead, player, guest) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)",
    )
    .bind(token_hash(game.token))
    .bind(game.id.to_string())
    .bind(name.map(|name| name.to_string()))
    .bind(name.map(|name| name.key()))
    .bind(game.setup.to_string())
    .bind(&game.inputs)
    .bind((game.ignored.count > 0).then(|| serde_json::json!(game.ignored).to_string()))
    .bind(pace.map(|pace| i64::from(pace.pieces_a_second())))
    .bind(i64::from(game.is_recorded))
    .bind(i64::from(game.is_arranged))
    .bind(i64::from(predicts))
    .bind(micros(heard))
    .bind(reading.clock as i64)
    .bind(reading.played as i64)
    .bind(reading.behind as i64)
    .bind(i64::from(reading.ran_ahead))
    .bind(player)
    .bind(guest);
    insert.execute(connection).await.map(drop)
}

fn read(row: &AnyRow, token: Token) -> sqlx::Result<PausedGame> {
    let number = |column| row.try_get::<i64, _>(column).map(|number| number.max(0) as u64);
    let text = |column| row.try_get::<Option<&str>, _>(column).map(Option::unwrap_or_default);
    let reading = Reading {
        clock: number("clock")?,
        played: number("played")?,
        behind: number("behind")?,
        ran_ahead: number("ran_ahead")? == 1,
    };
    let progress = Progress {
        pace: row.try_get::<Option<i64>, _>("pace")?.and_then(|pace| Pace::new(pace as u8)),
        predicts: number("is_page")? == 1,
        heard: SystemTime::UNIX_EPOCH + Duration::from_micros(number("heard")?),
        reading,
    };
    Ok(PausedGame {
        token,
        id: parsed(row, "id")?,
        identity: ownership::read(row)?,
        setup: parsed(row, "setup")?,
        inputs: row.try_get("inputs")?,
        ignored: serde_json::from_str(text("ignored")?).unwrap_or_default(),
        is_recorded: number("is_recorded")? == 1,
        is_arranged: number("is_arranged")? == 1,
        progress,
    })
}
