//! Connections to the database. sqlx's pool would wait without end to take back one that has gone silent, and hides why
//! a new one failed.

use std::time::Duration;

use parking_lot::Mutex;
use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, ConnectOptions, Connection};
use tokio::sync::{OnceCell, Semaphore};
use tokio::time::timeout;

use super::{Location, Unusable, schema};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// It opens as many as its callers use at once.
pub struct Connections {
    options: AnyConnectOptions,
    location: Location,
    /// Set once the schema is in place. A database in memory lasts only as long as the connection that this holds.
    prepared: OnceCell<Mutex<Option<AnyConnection>>>,
    idle: Mutex<Vec<AnyConnection>>,
    /// In memory a reader and a writer would lock each other's tables, so there they take turns.
    turns: Semaphore,
}

impl Connections {
    pub fn new(location: &Location) -> sqlx::Result<Connections> {
        sqlx::any::install_default_drivers();
        Ok(Connections {
            options: location.options()?.disable_statement_logging(),
            location: location.clone(),
            prepared: OnceCell::new(),
            idle: Mutex::default(),
            turns: Semaphore::new(if matches!(location, Location::Memory) { 1 } else { Semaphore::MAX_PERMITS }),
        })
    }

    /// A connection of the caller's own. The first call that reaches the database migrates it.
    pub async fn open(&self) -> Result<AnyConnection, Unusable> {
        let mut connection = self.connect().await?;
        let prepare = async {
            schema::prepare(&mut connection, &self.location).await?;
            let kept = if let Location::Memory = self.location { Some(self.connect().await?) } else { None };
            Ok::<_, Unusable>(Mutex::new(kept))
        };
        let Err(cause) = self.prepared.get_or_try_init(|| Box::pin(prepare)).await else { return Ok(connection) };
        if let Location::File(_) = self.location {
            // A drop closes it on another thread, and an exit before then would leave SQLite's files beside it.
            let _ = connection.close().await;
        }
        Err(cause)
    }

    async fn connect(&self) -> Result<AnyConnection, Unusable> {
        let connect = async {
            let mut connection = self.options.connect().await?;
            sqlx::raw_sql(self.location.settings()).execute(&mut connection).await?;
            Ok(connection)
        };
        timeout(CONNECT_TIMEOUT, connect).await.map_err(|_| Unusable::Silent)?.map_err(|error| match error {
            sqlx::Error::Tls(cause) => Unusable::Tls(cause),
            other => other.into(),
        })
    }

    /// Lends a connection to `work`. It is used again only if that succeeds within `limit`.
    pub async fn lend<T>(
        &self,
        limit: Duration,
        work: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
    ) -> Result<T, Unusable> {
        let _turn = self.turns.acquire().await;
        let mut connection = match self.live_idle().await {
            Some(connection) => connection,
            None => self.open().await?,
        };
        let Ok(answer) = timeout(limit, work(&mut connection)).await else {
            self.idle.lock().clear();
            return Err(Unusable::Silent);
        };
        let answer = answer?;
        self.idle.lock().push(connection);
        Ok(answer)
    }

    /// After a restart or a fail-over all are dead, so the first that fails takes the others with it.
    async fn live_idle(&self) -> Option<AnyConnection> {
        let mut connection = self.idle.lock().pop()?;
        if let Ok(Ok(())) = timeout(PING_TIMEOUT, connection.ping()).await {
            return Some(connection);
        }
        self.idle.lock().clear();
        None
    }

    /// Leaves an SQLite database as one file, with no log beside it.
    pub async fn close(&self) {
        let idle = std::mem::take(&mut *self.idle.lock());
        let close_all = async {
            for connection in idle {
                let _ = connection.close().await;
            }
        };
        let _ = timeout(PING_TIMEOUT, close_all).await;
    }
}
