//! Removes games on request.

use std::time::Duration;

use tokio::time::sleep;

use super::{Store, Unusable, begin_writing, leaderboards, prune};
use crate::protocol::{GameId, Name};

/// A running server writes in between.
const GAMES_AT_ONCE: i64 = 1000;
const PAUSE: Duration = Duration::from_millis(30);

pub enum Target {
    Name(Name),
    Game(GameId),
}

impl Store {
    /// Says how many games were removed.
    pub async fn forget(&self, target: &Target) -> Result<i64, Unusable> {
        let (mut connection, mut total) = (self.pool().await?.acquire().await?, 0);
        loop {
            let mut transaction = begin_writing(&mut connection).await?;
            let games = match target {
                Target::Name(name) => {
                    sqlx::query_as("SELECT id, board, name_key FROM games WHERE name_key = $1 ORDER BY ended LIMIT $2")
                        .bind(name.key())
                        .bind(GAMES_AT_ONCE)
                }
                Target::Game(id) => {
                    sqlx::query_as("SELECT id, board, name_key FROM games WHERE id = $1").bind(id.to_string())
                }
            };
            let games: Vec<(String, Option<String>, Option<String>)> = games.fetch_all(&mut *transaction).await?;
            let ids: Vec<_> = games.iter().map(|(id, ..)| id.clone()).collect();
            let removed = prune::remove(&mut transaction, &ids).await?;
            if let (Target::Game(_), [(_, Some(board), Some(name_key))]) = (target, &games[..]) {
                leaderboards::rebuild(&mut transaction, board, name_key).await?;
            }
            transaction.commit().await?;
            total += removed;
            if removed < GAMES_AT_ONCE {
                return Ok(total);
            }
            sleep(PAUSE).await;
        }
    }
}
