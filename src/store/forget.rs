//! Removes games on request, and with them every trace in an SQLite file.

use std::time::Duration;

use sqlx::{AnyConnection, Connection};
use tokio::time::sleep;

use super::prune::Removed;
use super::{Location, Store, Unusable, begin_writing, leaderboards, parties, paused_games};
use crate::protocol::{GameId, Name};

/// A running server writes in between.
const GAMES_AT_ONCE: usize = 1000;
const PAUSE: Duration = Duration::from_millis(30);

pub enum Target {
    Name(Name),
    Game(GameId),
}

impl Store {
    /// Says how many games were removed.
    pub async fn forget(&self, target: &Target) -> Result<usize, Unusable> {
        let mut connection = self.prepared().await?.open().await?;
        let is_file = matches!(self.location, Location::File(_));
        if is_file {
            sqlx::raw_sql("PRAGMA secure_delete = ON; PRAGMA busy_timeout = 10000").execute(&mut connection).await?;
        }
        paused_games::forget(&mut connection, target).await?;
        let mut removed = Removed::default();
        while remove_some(&mut connection, target, &mut removed).await? == GAMES_AT_ONCE {
            sleep(PAUSE).await;
        }
        if let Target::Name(name) = target {
            parties::forget(&mut connection, *name).await?;
        }
        if is_file {
            scrub(&mut connection).await?;
        }
        connection.close().await?;
        Ok(removed.games)
    }
}

/// Says how many games it found.
async fn remove_some(connection: &mut AnyConnection, target: &Target, removed: &mut Removed) -> sqlx::Result<usize> {
    let mut transaction = begin_writing(connection).await?;
    let found = remove(&mut transaction, target, removed).await?;
    transaction.commit().await?;
    Ok(found)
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

/// Each time that SQLite moved a row it left a copy behind, which only writing the file anew removes.
async fn scrub(connection: &mut AnyConnection) -> Result<(), Unusable> {
    sqlx::raw_sql("VACUUM").execute(&mut *connection).await?;
    // A checkpoint does not wait for one that a server is making.
    for _ in 0..3 {
        let is_blocked: i64 = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *connection).await?;
        if is_blocked == 0 {
            return Ok(());
        }
        sleep(Duration::from_secs(1)).await;
    }
    Err(Unusable::StillRead)
}
