//! Removes games on request, and with them every trace in an SQLite file.

use std::time::Duration;

use sqlx::{AnyConnection, Connection};
use tokio::time::sleep;

use super::removal::{GAMES_AT_ONCE, Target, remove};
use super::sql::begin_writing;
use super::{Location, Store, Unusable, paused_games};
use crate::protocol::PlayerId;

const PAUSE: Duration = Duration::from_millis(30);

impl Store {
    /// Says how many games were removed.
    pub async fn forget(&self, target: &Target) -> Result<usize, Unusable> {
        let mut connection = self.connections.open().await?;
        let is_file = matches!(self.location, Location::File(_));
        if is_file {
            sqlx::raw_sql("PRAGMA secure_delete = ON; PRAGMA busy_timeout = 10000").execute(&mut connection).await?;
        }
        let mut games = 0;
        loop {
            let found = remove_some(&mut connection, target, games == 0).await?;
            games += found;
            if found < GAMES_AT_ONCE {
                break;
            }
            sleep(PAUSE).await;
        }
        if is_file {
            scrub(&mut connection).await?;
        }
        connection.close().await?;
        Ok(games)
    }

    /// For a running server, which cannot wait for the file to be written anew.
    pub async fn delete_player(&self, player: PlayerId) -> Result<(), Unusable> {
        let (target, mut is_first) = (&Target::Player(player), true);
        while self.change_players(async move |connection| remove_some(connection, target, is_first).await).await?
            == GAMES_AT_ONCE
        {
            is_first = false;
            sleep(PAUSE).await;
        }
        Ok(())
    }
}

async fn remove_some(connection: &mut AnyConnection, target: &Target, is_first: bool) -> sqlx::Result<usize> {
    let mut transaction = begin_writing(connection).await?;
    if is_first {
        paused_games::forget(&mut transaction, target).await?;
    }
    let found = remove(&mut transaction, target).await?;
    transaction.commit().await.map(|()| found)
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
