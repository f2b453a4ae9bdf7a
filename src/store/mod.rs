//! Results, replays and leaderboards in SQLite or PostgreSQL. It is the only code that knows SQL.

mod forget;
mod games;
mod labels;
mod leaderboards;
mod location;
mod naming;
mod prune;
mod schema;
#[cfg(all(test, unix))]
mod tests;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use sqlx::any::AnyPoolOptions;
use sqlx::{Any, AnyConnection, AnyPool, ConnectOptions, Connection, Transaction};
use tokio::sync::OnceCell;
use tokio::time::{sleep, timeout};
use tracing::{debug, info, warn};

pub use forget::Target;
pub use games::{Entry, Listing, StoredGame};
pub use labels::Label;
pub use leaderboards::{DAY, Placing, WEEK};
pub use location::Location;
pub use naming::Naming;
use schema::Unusable;
pub use writer::Writer;

/// sqlx logs each statement, so it is quiet unless RUST_LOG names it.
pub const LOG_FILTER: &str = "sqlx=off";
const CONNECTIONS: u32 = 4;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// After this a request gets 503.
const QUERY_TIMEOUT: Duration = Duration::from_secs(3);
/// Two servers that create one SQLite file get in each other's way, and one must try again.
const OPEN_ATTEMPTS: u32 = 4;

#[derive(Debug, thiserror::Error)]
#[error("the database is unavailable; try again shortly")]
pub struct Unavailable;

pub struct Store {
    pub location: Location,
    pool: AnyPool,
    /// Set once the schema is in place. A database in memory lasts only as long as the connection that it holds.
    prepared: OnceCell<Mutex<Option<AnyConnection>>>,
    available: AtomicBool,
}

impl Store {
    /// An error is one line. A database that is only down, locked or full is no error: it is used once it is back.
    pub async fn open(location: Location) -> Result<Arc<Store>, String> {
        sqlx::any::install_default_drivers();
        let refuse = |cause: &dyn std::fmt::Display| format!("cannot use the database {location}: {cause}");
        if let Location::File(path) = &location {
            path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|cause| refuse(&cause))?;
        }
        let options = location.options().map_err(|cause| refuse(&cause))?.disable_statement_logging();
        let settings = location.settings();
        let pool = AnyPoolOptions::new()
            .max_connections(if matches!(location, Location::Memory) { 1 } else { CONNECTIONS })
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(move |connection, _| {
                Box::pin(async move { sqlx::raw_sql(settings).execute(connection).await.map(drop) })
            })
            .connect_lazy_with(options);
        let store = Store { location: location.clone(), pool, prepared: OnceCell::new(), available: true.into() };
        // Memory is prepared at its first use, so that a server that records nothing pays nothing.
        for attempt in (1..=OPEN_ATTEMPTS).filter(|_| !matches!(location, Location::Memory)) {
            match store.pool().await {
                Ok(_) => break,
                Err(Unusable::Failed(sqlx::Error::Database(_))) if attempt < OPEN_ATTEMPTS => {
                    sleep(Duration::from_millis(rand::random_range(20..100))).await;
                }
                Err(cause) if cause.may_pass() => {
                    store.set_health(Err(&cause));
                    break;
                }
                Err(cause) => return Err(refuse(&cause)),
            }
        }
        Ok(Arc::new(store))
    }

    pub fn is_available(&self) -> bool {
        self.available.load(Ordering::SeqCst)
    }

    /// Logs each change.
    fn set_health(&self, health: Result<(), &Unusable>) {
        match (self.available.swap(health.is_ok(), Ordering::SeqCst), health) {
            (true, Err(cause)) => warn!("the database {} is unavailable, and results wait: {cause}", self.location),
            (false, Ok(())) => info!("the database {} is back", self.location),
            _ => {}
        }
    }

    async fn pool(&self) -> Result<&AnyPool, Unusable> {
        let prepare = async || {
            // Not from the pool, whose errors hide their cause.
            let options = self.pool.connect_options();
            let connecting = timeout(CONNECT_TIMEOUT, AnyConnection::connect_with(&options));
            let mut connection = connecting.await.unwrap_or(Err(sqlx::Error::PoolTimedOut))?;
            sqlx::raw_sql(self.location.settings()).execute(&mut connection).await?;
            schema::prepare(&mut connection, &self.location).await?;
            Ok::<_, Unusable>(Mutex::new(matches!(self.location, Location::Memory).then_some(connection)))
        };
        self.prepared.get_or_try_init(|| Box::pin(prepare())).await?;
        Ok(&self.pool)
    }

    /// Runs a request's queries, and gives up soon if the database does not answer.
    async fn request<T>(
        &self,
        queries: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
    ) -> Result<T, Unavailable> {
        if !self.is_available() {
            return Err(Unavailable);
        }
        let answer = async { Ok::<_, Unusable>(queries(&mut *self.pool().await?.acquire().await?).await?) };
        let answer = timeout(QUERY_TIMEOUT, answer).await.map_err(|_| Unavailable)?;
        answer.inspect_err(|cause| debug!("a query failed: {cause}")).map_err(|_| Unavailable)
    }

    /// Leaves an SQLite database as one file, with no log beside it.
    pub async fn close(&self) {
        let _ = timeout(CONNECT_TIMEOUT, self.pool.close()).await;
    }
}

/// Starts a transaction that other writers wait for.
async fn begin_writing(connection: &mut AnyConnection) -> sqlx::Result<Transaction<'_, Any>> {
    let mut transaction = connection.begin().await?;
    add_to_total(&mut transaction, 0).await?;
    Ok(transaction)
}

/// Returns the new number of games.
async fn add_to_total(connection: &mut AnyConnection, games: i64) -> sqlx::Result<i64> {
    sqlx::query_scalar("UPDATE totals SET games = games + $1 RETURNING games").bind(games).fetch_one(connection).await
}

/// `$1, $2, …`
fn placeholders(count: usize) -> String {
    (1..=count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

fn micros(time: SystemTime) -> i64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_micros() as i64
}
