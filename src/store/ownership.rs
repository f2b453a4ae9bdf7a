//! Whose a game is. A server's memory may be a moment behind, so the transaction that stores a name has the last word.

use std::time::SystemTime;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::sql::{micros, parsed};
use crate::protocol::{Claim, Identity, Likeness, PlayerId};

/// Who somebody was at `time`, under the name of today. `None` for a player who has been deleted.
pub async fn settle(
    connection: &mut AnyConnection,
    identity: Identity,
    time: SystemTime,
) -> sqlx::Result<Option<Identity>> {
    match identity.claim {
        Claim::Guest | Claim::Bot(_) => Ok(Some(identity)),
        Claim::Player(id) => {
            let row =
                sqlx::query("SELECT name FROM players WHERE id = $1").bind(id.0).fetch_optional(connection).await?;
            row.map(|row| Ok(Identity { name: parsed(&row, 0)?, ..identity })).transpose()
        }
        Claim::Unowned => {
            let Likeness([first, second]) = identity.name.likeness();
            let owner = sqlx::query(
                "SELECT id FROM players WHERE (name_key = $1 OR likeness_1 = $2 OR likeness_2 = $3) AND named <= $4",
            );
            let owner = owner.bind(identity.name.key()).bind(first).bind(second).bind(micros(time));
            let claim = if owner.fetch_optional(connection).await?.is_some() { Claim::Guest } else { Claim::Unowned };
            Ok(Some(Identity { claim, ..identity }))
        }
    }
}

/// The values of the columns `player` and `guest`.
pub fn columns(identity: Option<Identity>) -> (Option<i64>, i64) {
    let player = identity.and_then(|identity| identity.player());
    (player.map(|id| id.0), identity.is_some_and(|identity| identity.is_guest()).into())
}

/// From the columns `name`, `player` and `guest`.
pub fn read(row: &AnyRow) -> sqlx::Result<Option<Identity>> {
    let claim = match (row.try_get::<Option<i64>, _>("player")?, row.try_get::<i64, _>("guest")?) {
        (Some(id), _) => Claim::Player(PlayerId(id)),
        (None, 0) => Claim::Unowned,
        (None, _) => Claim::Guest,
    };
    let name = row.try_get::<Option<&str>, _>("name")?.and_then(|name| name.parse().ok());
    Ok(name.map(|name| Identity { name, claim }))
}
