//! Names a game after its end.

use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::sql::begin_writing;
use super::{Lane, Store, Unavailable, leaderboards, ownership, tallies};
use crate::contest::ranking::Unranked;
use crate::protocol::{GameId, Identity, Token};

pub enum Naming {
    Done,
    /// Or there is no such game.
    WrongToken,
    NamedAlready,
    PlayerDeleted,
}

pub(super) fn token_hash(token: Token) -> Vec<u8> {
    Sha256::digest(String::from(token)).to_vec()
}

impl Store {
    pub async fn name(&self, id: GameId, token: Token, identity: Identity) -> Result<Naming, Unavailable> {
        let id = id.to_string();
        self.request(Lane::Quick, async move |connection| {
            // Read before the lock is taken, so that wrong tokens hold up no result.
            let game = sqlx::query("SELECT id FROM games WHERE id = $1 AND token_hash = $2");
            if game.bind(&id).bind(token_hash(token)).fetch_optional(&mut *connection).await?.is_none() {
                return Ok(Naming::WrongToken);
            }
            let mut transaction = begin_writing(connection).await?;
            let Some(identity) = ownership::settle(&mut transaction, identity, SystemTime::now()).await? else {
                return transaction.rollback().await.map(|()| Naming::PlayerDeleted);
            };
            let (name, (player, guest)) = (identity.name, ownership::columns(Some(identity)));
            let update = sqlx::query(
                "UPDATE games SET name = $2, name_key = $3, player = $4, guest = $5 WHERE id = $1 AND name IS NULL",
            );
            let update = update.bind(&id).bind(name.to_string()).bind(name.key()).bind(player).bind(guest);
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                return transaction.rollback().await.map(|()| Naming::NamedAlready);
            }
            if identity.is_guest() {
                let unrank = "UPDATE games SET board = NULL, unranked = $2 WHERE id = $1 AND board IS NOT NULL";
                sqlx::query(unrank).bind(&id).bind(<&str>::from(Unranked::Guest)).execute(&mut *transaction).await?;
            }
            tallies::add(&mut transaction, "id = $1", std::slice::from_ref(&id)).await?;
            leaderboards::enter(&mut transaction, &id).await?;
            transaction.commit().await.map(|()| Naming::Done)
        })
        .await
    }
}
