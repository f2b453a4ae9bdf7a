//! Gives a player another name, and takes the games and their places on the leaderboards along.

use std::time::SystemTime;

use sqlx::AssertSqlSafe;

use super::players::{Taken, note_change, rival};
use super::sql::{begin_writing, micros};
use super::{Store, Unusable, leaderboards, tallies};
use crate::protocol::{Likeness, Name, PlayerId};

/// Which games get the new name.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Those played with the key. The others may be someone else's, since anyone can claim a name.
    Own,
    /// Also guests' games, and those from before the claim.
    WholeName,
}

pub enum Renaming {
    Done,
    Taken(Taken),
    NoSuchPlayer,
}

impl Store {
    pub async fn rename_player(&self, player: PlayerId, name: Name, reach: Reach) -> Result<Renaming, Unusable> {
        self.change_players(async move |connection| {
            let mut transaction = begin_writing(connection).await?;
            let old_key = sqlx::query_scalar("SELECT name_key FROM players WHERE id = $1").bind(player.0);
            let Some::<String>(old_key) = old_key.fetch_optional(&mut *transaction).await? else {
                return transaction.rollback().await.map(|()| Renaming::NoSuchPlayer);
            };
            if let Some(taken) = rival(&mut transaction, name, Some(player)).await? {
                return transaction.rollback().await.map(|()| Renaming::Taken(taken));
            }
            let Likeness([first, second]) = name.likeness();
            let update = sqlx::query(
                "UPDATE players SET name = $2, name_key = $3, likeness_1 = $4, likeness_2 = $5, \
                 named = CASE WHEN name_key = $3 THEN named ELSE $6 END WHERE id = $1",
            );
            let update = update.bind(player.0).bind(name.to_string()).bind(name.key()).bind(first).bind(second);
            update.bind(micros(SystemTime::now())).execute(&mut *transaction).await?;
            note_change(&mut transaction, Some(player)).await?;

            // Games with a key are counted under their player, whatever its name.
            let (keyless, keys) = ("name_key IN ($1, $2) AND player IS NULL", [old_key.clone(), name.key()]);
            if reach == Reach::WholeName {
                tallies::subtract(&mut transaction, keyless, &keys).await?;
            }
            let only = if reach == Reach::Own { format!("AND player = {}", player.0) } else { String::new() };
            for table in ["games", "paused_games"] {
                let sql = format!("UPDATE {table} SET name = $2, name_key = $3 WHERE name_key = $1 {only}");
                let update = sqlx::query(AssertSqlSafe(sql)).persistent(false);
                update.bind(&old_key).bind(name.to_string()).bind(name.key()).execute(&mut *transaction).await?;
            }
            if reach == Reach::WholeName {
                tallies::add(&mut transaction, keyless, &keys).await?;
            }
            leaderboards::rebuild_names(&mut transaction, &keys).await?;
            transaction.commit().await.map(|()| Renaming::Done)
        })
        .await
    }
}
