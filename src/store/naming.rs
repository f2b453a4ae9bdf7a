//! Names a game after its end.

use sha2::{Digest, Sha256};

use super::leaderboards::Best;
use super::{Lane, Store, Unavailable, begin_writing};
use crate::protocol::{GameId, Name, Token};

pub enum Naming {
    Done,
    /// Or there is no such game.
    WrongToken,
    NamedAlready,
}

pub(super) fn token_hash(token: Token) -> Vec<u8> {
    Sha256::digest(String::from(token)).to_vec()
}

impl Store {
    pub async fn name(&self, id: GameId, token: Token, name: Name) -> Result<Naming, Unavailable> {
        let (id, name_key) = (id.to_string(), name.key());
        self.request(Lane::Quick, async move |connection| {
            // Read before the lock is taken, so that wrong tokens hold up no result.
            let game = sqlx::query_as("SELECT name, board, merit, ended FROM games WHERE id = $1 AND token_hash = $2");
            let game: Option<(Option<String>, Option<String>, i64, i64)> =
                game.bind(&id).bind(token_hash(token)).fetch_optional(&mut *connection).await?;
            let (board, merit, ended) = match game {
                None => return Ok(Naming::WrongToken),
                Some((Some(_), ..)) => return Ok(Naming::NamedAlready),
                Some((None, board, merit, ended)) => (board, merit, ended),
            };
            let mut transaction = begin_writing(connection).await?;
            let update = sqlx::query("UPDATE games SET name = $2, name_key = $3 WHERE id = $1 AND name IS NULL");
            let update = update.bind(&id).bind(name.to_string()).bind(&name_key);
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(Naming::NamedAlready);
            }
            if let Some(board) = board {
                Best { id, board, name_key, merit, ended }.add(&mut transaction).await?;
            }
            transaction.commit().await?;
            Ok(Naming::Done)
        })
        .await
    }
}
