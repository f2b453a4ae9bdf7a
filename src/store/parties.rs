//! Saved parties, and which server is the home of each.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::SystemTime;

use sqlx::{AnyConnection, Connection};

use super::sql::micros;
use super::{Lane, QUERY_TIMEOUT, Store, Unavailable, Unusable};
use crate::contest::party::{LIFETIME, Party};
use crate::protocol::{Claim, Name, PlayerId, json};

/// Of those that have no home.
const MAX_KEPT: i64 = 10_000;
/// How many one transaction saves, and how many it lets go of, so that a flood holds up neither results nor the beat.
pub const PARTIES_AT_ONCE: usize = 200;

pub struct SavedParty {
    pub code_hash: String,
    pub worth: u8,
    pub state: Arc<str>,
}

/// A home's id and its latest beat.
pub type Lease = (String, i64);

impl Store {
    /// `None` if there is no such party, and `Some(None)` if it has no home.
    pub async fn party_lease(&self, code_hash: &str) -> Result<Option<Option<Lease>>, Unavailable> {
        let query = sqlx::query_as(
            "SELECT home, beat FROM parties LEFT JOIN party_homes ON home = id \
             WHERE code_hash = $1 AND (home IS NOT NULL OR used > $2)",
        );
        let query = query.bind(code_hash).bind(oldest_kept());
        let row: Option<(Option<String>, Option<i64>)> =
            self.request(Lane::Quick, async |connection| query.fetch_optional(connection).await).await?;
        Ok(row.map(|(home, beat)| home.zip(beat)))
    }

    /// Frees a home's parties. With `beat`, only if that is still its latest.
    pub async fn end_lease(&self, home: &str, beat: Option<i64>) -> Result<(), Unusable> {
        let query =
            sqlx::query("DELETE FROM party_homes WHERE id = $1 AND beat = COALESCE($2, beat)").bind(home).bind(beat);
        let delete = async |connection: &mut AnyConnection| query.execute(connection).await.map(drop);
        self.connections.lend(QUERY_TIMEOUT, delete).await
    }

    /// Returns the party's state, unless another server is its home.
    pub async fn claim_party(&self, home: &str, code_hash: &str) -> Result<Option<String>, Unusable> {
        let claim = async |connection: &mut AnyConnection| {
            beat(connection, home).await?;
            let update =
                "UPDATE parties SET home = $1 WHERE code_hash = $2 AND COALESCE(home, $1) = $1 RETURNING state";
            sqlx::query_scalar(update).bind(home).bind(code_hash).fetch_all(connection).await
        };
        Ok(self.connections.lend(QUERY_TIMEOUT, claim).await?.pop())
    }

    /// Renews the lease, saves what has changed, and frees the parties that are not `wanted`. Returns those that `home` held.
    pub async fn keep_parties(
        &self,
        home: &str,
        changed: &[SavedParty],
        wanted: &HashSet<&str>,
    ) -> Result<HashSet<String>, Unusable> {
        let keep = async |connection: &mut AnyConnection| {
            let mut transaction = connection.begin().await?;
            let now = beat(&mut transaction, home).await?;
            for party in changed {
                let save = sqlx::query(
                    "INSERT INTO parties (code_hash, home, used, worth, state) VALUES ($1, $2, $3, $4, $5) \
                     ON CONFLICT (code_hash) DO UPDATE SET used = $3, worth = $4, state = $5 WHERE parties.home = $2",
                );
                let save = save.bind(&party.code_hash).bind(home).bind(now).bind(i64::from(party.worth));
                save.bind(&*party.state).execute(&mut *transaction).await?;
            }
            let held = sqlx::query_scalar("SELECT code_hash FROM parties WHERE home = $1").bind(home);
            let held: Vec<String> = held.fetch_all(&mut *transaction).await?;
            let unwanted: Vec<_> = held.iter().filter(|hash| !wanted.contains(hash.as_str())).collect();
            for code_hash in unwanted.iter().take(PARTIES_AT_ONCE) {
                let free = sqlx::query("UPDATE parties SET home = NULL, used = $1 WHERE code_hash = $2 AND home = $3");
                free.bind(now).bind(*code_hash).bind(home).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            Ok(held.into_iter().collect())
        };
        self.connections.lend(QUERY_TIMEOUT, keep).await
    }

    pub async fn prune_parties(&self) -> Result<(), Unusable> {
        let prune = async |connection: &mut AnyConnection| {
            sqlx::query("DELETE FROM party_homes WHERE beat < $1")
                .bind(oldest_kept())
                .execute(&mut *connection)
                .await?;
            let delete = sqlx::query(
                "DELETE FROM parties WHERE home IS NULL AND (used < $1 OR code_hash NOT IN \
                 (SELECT code_hash FROM parties WHERE home IS NULL ORDER BY worth DESC, used DESC LIMIT $2))",
            );
            delete.bind(oldest_kept()).bind(MAX_KEPT).execute(connection).await.map(drop)
        };
        self.connections.lend(QUERY_TIMEOUT, prune).await
    }

    /// Says how many parties had the name, or its owner.
    pub async fn forget_member(&self, name: Name, owner: Option<PlayerId>) -> Result<usize, Unusable> {
        self.change_parties("%", |party| {
            let had_owner = owner.is_some_and(|owner| party.forget_player(owner));
            if party.forget(name) { Some(Home::Loses) } else { had_owner.then_some(Home::Follows) }
        })
        .await
    }

    pub async fn forget_player_in_parties(&self, player: PlayerId) -> Result<usize, Unusable> {
        let pattern = format!("%{}%", json(&Claim::Player(player)));
        self.change_parties(&pattern, |party| party.forget_player(player).then_some(Home::Follows)).await
    }

    pub async fn replace_name_in_parties(&self, old: Name, new: Name) -> Result<usize, Unusable> {
        self.change_parties("%", |party| party.replace_name(old, new).then_some(Home::Loses)).await
    }

    /// Offers `change` each party whose text is LIKE `pattern`, and says how many it has changed.
    async fn change_parties(
        &self,
        pattern: &str,
        change: impl Fn(&mut Party) -> Option<Home>,
    ) -> Result<usize, Unusable> {
        if !self.outlives_server() {
            return Ok(0);
        }
        let (mut connection, mut changed) = (self.connections.open().await?, 0);
        let matching = sqlx::query_scalar("SELECT code_hash FROM parties WHERE state LIKE $1").bind(pattern);
        let mut left: Vec<String> = matching.fetch_all(&mut connection).await?;
        while let Some(code_hash) = left.pop() {
            let state = sqlx::query_scalar("SELECT state FROM parties WHERE code_hash = $1").bind(&code_hash);
            let state: Option<String> = state.fetch_optional(&mut connection).await?;
            let Some(mut party) = state.as_deref().and_then(Party::restore) else { continue };
            let update = sqlx::query(match change(&mut party) {
                None => continue,
                Some(Home::Follows) => "UPDATE parties SET state = $1 WHERE code_hash = $2 AND state = $3",
                Some(Home::Loses) => "UPDATE parties SET home = NULL, state = $1 WHERE code_hash = $2 AND state = $3",
            });
            match update.bind(party.save()).bind(&code_hash).bind(state).execute(&mut connection).await?.rows_affected()
            {
                // Its home has saved it in between.
                0 => left.push(code_hash),
                _ => changed += 1,
            }
        }
        connection.close().await?;
        Ok(changed)
    }
}

/// What a change to a saved party means for its home.
enum Home {
    /// It makes the same change when it learns of the player's, so a round goes on.
    Follows,
    /// It would write the old state back, so it loses the party.
    Loses,
}

/// Returns the time.
async fn beat(connection: &mut AnyConnection, home: &str) -> sqlx::Result<i64> {
    let now = micros(SystemTime::now());
    let renew =
        sqlx::query("INSERT INTO party_homes (id, beat) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET beat = $2");
    renew.bind(home).bind(now).execute(connection).await.map(|_| now)
}

fn oldest_kept() -> i64 {
    micros(SystemTime::now() - LIFETIME)
}
