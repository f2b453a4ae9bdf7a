//! Results, replays and leaderboards in SQLite or PostgreSQL. It is the only code that knows SQL.

mod connections;
mod error;
mod forget;
mod games;
mod insert;
mod labels;
mod leaderboards;
mod location;
mod names;
mod naming;
mod ownership;
mod parties;
mod paused_games;
mod players;
mod postgres_url;
mod profiles;
mod prune;
mod ratings;
mod removal;
mod renaming;
mod schema;
mod sql;
mod tallies;
#[cfg(all(test, unix))]
mod tests;
mod writer;

use std::fs::DirBuilder;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::AnyConnection;
use tokio::sync::Semaphore;
use tokio::time::sleep;
use tracing::{debug, info, warn};

use connections::Connections;
pub use error::{Unavailable, Unusable};
pub use games::{Entry, Listing};
pub use leaderboards::{DAY, WEEK};
pub use location::Location;
pub use naming::Naming;
pub use parties::{PARTIES_AT_ONCE, SavedParty};
pub use players::Taken;
pub use profiles::Profile;
pub use prune::Keep;
pub use removal::Target;
pub use renaming::{Reach, Renaming};
use sql::begin_writing;
pub use writer::Writer;

/// sqlx logs each statement, so it is quiet unless RUST_LOG names it.
pub const LOG_FILTER: &str = "sqlx=off";
/// After this a request gets 503. The wait for its turn does not count.
const QUERY_TIMEOUT: Duration = Duration::from_secs(5);
/// Two servers that create one SQLite file get in each other's way, and one must try again.
const OPEN_ATTEMPTS: u32 = 4;

/// Requests wait their turn in one of two queues, so that downloads hold up no player. The writer is in neither.
#[derive(Clone, Copy)]
enum Lane {
    Quick,
    Bulk,
}

pub struct Store {
    pub location: Location,
    connections: Connections,
    quick_turns: Semaphore,
    /// Only one, so that downloads leave the other cores to the games.
    bulk_turns: Semaphore,
    player_turns: Semaphore,
    /// Why results cannot be written, while that is so.
    trouble: Mutex<Option<String>>,
}

impl Store {
    /// An error is one line. A database that is only down, locked or full is no error: it is used once it is back.
    pub async fn open(location: Location) -> Result<Arc<Store>, String> {
        let refuse = |cause: &dyn std::fmt::Display| format!("cannot use the database {location}: {cause}");
        let store = Store {
            location: location.clone(),
            connections: Connections::new(&location).map_err(|cause| refuse(&cause))?,
            quick_turns: Semaphore::new(2),
            bulk_turns: Semaphore::new(1),
            player_turns: Semaphore::new(1),
            trouble: Mutex::new(None),
        };
        match &location {
            // It is prepared at its first use, so that a server that records nothing pays nothing.
            Location::Memory => return Ok(Arc::new(store)),
            Location::File(path) => create_folder(path).map_err(|cause| refuse(&cause))?,
            Location::Postgres(_) => {}
        }
        match store.try_writing().await {
            Ok(()) => {}
            Err(cause) if cause.may_pass() => store.set_health(Err(&cause)),
            Err(cause) => return Err(refuse(&cause)),
        }
        Ok(Arc::new(store))
    }

    async fn try_writing(&self) -> Result<(), Unusable> {
        let write_nothing = async |connection: &mut AnyConnection| begin_writing(connection).await?.rollback().await;
        let mut attempts = 1;
        loop {
            match self.connections.lend(QUERY_TIMEOUT, write_nothing).await {
                Err(Unusable::Failed(sqlx::Error::Database(_))) if attempts < OPEN_ATTEMPTS => attempts += 1,
                outcome => return outcome,
            }
            sleep(Duration::from_millis(rand::random_range(20..100))).await;
        }
    }

    pub fn is_available(&self) -> bool {
        self.trouble.lock().is_none()
    }

    /// Logs each change, also of the cause.
    fn set_health(&self, health: Result<(), &Unusable>) {
        let now = health.err().map(Unusable::to_string);
        if std::mem::replace(&mut *self.trouble.lock(), now.clone()) == now {
            return;
        }
        match now {
            Some(cause) => warn!("the database {} is unavailable, and results wait: {cause}", self.location),
            None => info!("the database {} is back", self.location),
        }
    }

    /// Runs a request's queries in its turn, and gives up soon if the database does not answer.
    async fn request<T>(
        &self,
        lane: Lane,
        queries: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
    ) -> Result<T, Unavailable> {
        let _turn = match lane {
            Lane::Quick => self.quick_turns.acquire().await,
            Lane::Bulk => self.bulk_turns.acquire().await,
        };
        if !self.is_available() {
            return Err(Unavailable);
        }
        let answer = self.connections.lend(QUERY_TIMEOUT, queries).await;
        answer.inspect_err(|cause| debug!("a query failed: {cause}")).map_err(|_| Unavailable)
    }

    pub async fn close(&self) {
        self.connections.close().await;
    }
}

/// The default folder is for its user alone, since results have names in them.
fn create_folder(file: &std::path::Path) -> std::io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    if Location::default_file().is_some_and(|default| default == file) {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    }
    file.parent().map_or(Ok(()), |folder| builder.recursive(true).create(folder))
}
