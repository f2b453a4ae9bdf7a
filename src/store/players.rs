//! Names that somebody owns: making players, their keys, and what servers keep of them in memory.

use std::time::{Duration, SystemTime};

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tokio::time::timeout;

use super::sql::{begin_writing, micros, parsed, rfc3339};
use super::{Lane, Store, Unavailable, Unusable, ratings};
use crate::lobby::roster::{Change, Owner};
use crate::protocol::{KeyHash, Likeness, Name, PlayerId, Token};

/// Long enough for the claims of a whole class that came first.
const TURN_TIMEOUT: Duration = Duration::from_secs(20);
/// A rename rewrites every game of its player.
const CHANGE_TIMEOUT: Duration = Duration::from_secs(120);

/// The owned name that stands in the way of another.
#[derive(Debug, thiserror::Error)]
#[error("the name is taken: it is, or looks like, that of the player {0:?}")]
pub struct Taken(pub String);

/// A row of `tetris players list`.
pub struct ListedPlayer {
    pub name: String,
    pub games: i64,
    /// On each of the `LADDERS`.
    pub ratings: [Option<i64>; 4],
    pub last_game: Option<String>,
}

impl Store {
    /// Gives each name's key. If one is taken it makes none, and gives that one's index.
    pub async fn add_players(&self, names: &[Name]) -> Result<Result<Vec<Token>, (usize, Taken)>, Unusable> {
        self.change_players(async |connection| {
            let (mut transaction, mut keys) = (begin_writing(connection).await?, Vec::new());
            for (index, name) in names.iter().enumerate() {
                let Likeness([first, second]) = name.likeness();
                if let Some(taken) = rival(&mut transaction, *name, None).await? {
                    return transaction.rollback().await.map(|()| Err((index, taken)));
                }
                let (id, key) = (note_change(&mut transaction, None).await?, Token::random());
                let insert = sqlx::query(
                    "INSERT INTO players (id, name, name_key, likeness_1, likeness_2, named, key_hash) \
                     VALUES ($1, $2, $3, $4, $5, $6, $7)",
                );
                let insert = insert.bind(id.0).bind(name.to_string()).bind(name.key()).bind(first).bind(second);
                insert.bind(micros(SystemTime::now())).bind(hash(key)).execute(&mut *transaction).await?;
                keys.push(key);
            }
            transaction.commit().await.map(|()| Ok(keys))
        })
        .await
    }

    /// `None` if there is no such player.
    pub async fn new_key(&self, player: PlayerId) -> Result<Option<Token>, Unusable> {
        self.change_players(async move |connection| {
            let (mut transaction, key) = (begin_writing(connection).await?, Token::random());
            let update = sqlx::query("UPDATE players SET key_hash = $2 WHERE id = $1").bind(player.0).bind(hash(key));
            let exists = update.execute(&mut *transaction).await?.rows_affected() == 1;
            note_change(&mut transaction, Some(player)).await?;
            transaction.commit().await.map(|()| exists.then_some(key))
        })
        .await
    }

    /// The player of this name in any letter case, with the name as it is owned.
    pub async fn player_named(&self, name: Name) -> Result<Option<(PlayerId, String)>, Unusable> {
        let query = sqlx::query_as("SELECT id, name FROM players WHERE name_key = $1").bind(name.key());
        let row: Option<(i64, String)> =
            self.change_players(async |connection| query.fetch_optional(connection).await).await?;
        Ok(row.map(|(id, name)| (PlayerId(id), name)))
    }

    pub async fn player_list(&self) -> Result<Vec<ListedPlayer>, Unusable> {
        let query = sqlx::query_as(
            "SELECT players.name, COUNT(games.id), COALESCE(MAX(games.ended), 0) FROM players \
             LEFT JOIN games ON games.name_key = players.name_key AND games.guest = 0 \
             GROUP BY players.name_key, players.name ORDER BY players.name_key",
        );
        let rows: Vec<(String, i64, i64)> =
            self.change_players(async |connection| query.fetch_all(connection).await).await?;
        let mut ratings = self.change_players(async |connection| ratings::by_name(connection).await).await?;
        let listed = |(name, games, last)| {
            let ratings = ratings.remove(&name).unwrap_or_default();
            ListedPlayer { name, games, ratings, last_game: (games > 0).then(|| rfc3339(last)) }
        };
        Ok(rows.into_iter().map(listed).collect())
    }

    /// With nothing new, it is one look into an index.
    pub async fn player_changes(&self, since: i64) -> Result<Vec<Change>, Unavailable> {
        let query = sqlx::query(
            "SELECT version, player, name, likeness_1, likeness_2, key_hash \
             FROM player_changes LEFT JOIN players ON players.id = player WHERE version > $1",
        );
        let query = query.bind(since).try_map(change);
        self.request(Lane::Quick, async |connection| query.fetch_all(connection).await).await
    }

    /// One at a time, and apart from the readers, so that a flood of claims holds up no other request.
    pub(super) async fn change_players<T>(
        &self,
        queries: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
    ) -> Result<T, Unusable> {
        let _turn = timeout(TURN_TIMEOUT, self.player_turns.acquire()).await.map_err(|_| Unusable::Silent)?;
        let trouble = self.trouble.lock().clone();
        match trouble {
            Some(cause) => Err(Unusable::Down(cause)),
            None => self.connections.lend(CHANGE_TIMEOUT, queries).await,
        }
    }
}

/// The player other than `except` whose name looks like this one.
pub(super) async fn rival(
    connection: &mut AnyConnection,
    name: Name,
    except: Option<PlayerId>,
) -> sqlx::Result<Option<Taken>> {
    let Likeness([first, second]) = name.likeness();
    let query = sqlx::query_scalar(
        "SELECT name FROM players WHERE (name_key = $1 OR likeness_1 = $2 OR likeness_2 = $3) AND id <> $4",
    );
    let query = query.bind(name.key()).bind(first).bind(second).bind(except.map_or(0, |id| id.0));
    Ok(query.fetch_optional(connection).await?.map(Taken))
}

/// Tells the servers of a change to a player, or gives a new player's id. The caller has begun to write, so versions rise
/// in the order of their commits. They follow the clock, so that they also rise after a backup has been restored.
pub(super) async fn note_change(connection: &mut AnyConnection, player: Option<PlayerId>) -> sqlx::Result<PlayerId> {
    let last = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM player_changes");
    let last: i64 = last.fetch_one(&mut *connection).await?;
    let version = micros(SystemTime::now()).max(last + 1);
    let player = player.unwrap_or(PlayerId(version));
    let note = "INSERT INTO player_changes (player, version) VALUES ($1, $2) \
                ON CONFLICT (player) DO UPDATE SET version = $2";
    sqlx::query(note).bind(player.0).bind(version).execute(connection).await.map(|_| player)
}

fn hash(key: Token) -> Vec<u8> {
    KeyHash::of(&String::from(key)).0.to_vec()
}

fn change(row: AnyRow) -> sqlx::Result<Change> {
    let key_hash: Option<Vec<u8>> = row.try_get("key_hash")?;
    let now = match key_hash.and_then(|bytes| bytes.try_into().ok()).map(KeyHash) {
        Some(key_hash) => {
            let likeness = Likeness([row.try_get("likeness_1")?, row.try_get("likeness_2")?]);
            Some(Owner { name: parsed(&row, "name")?, likeness, key_hash })
        }
        None => None,
    };
    Ok(Change { version: row.try_get("version")?, player: PlayerId(row.try_get("player")?), now })
}
