//! Makes a database ready for use: checks that it is ours before anything is written, and then migrates it.

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, SqlStr};

use super::Location;

/// In order. A new version is a new file.
const MIGRATIONS: [(&str, &str); 1] = [("results", include_str!("migrations/1_results.sql"))];
/// Less than SQLite's header. It would take a file of one byte for an empty one, and overwrite it.
const TOO_SHORT: std::ops::Range<u64> = 1..100;
const NOT_A_DATABASE: &str = "26";

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is not a database of this program")]
    Foreign,
    #[error("it is of version {0}, and this release reads only up to version {last}", last = MIGRATIONS.len())]
    Later(i64),
    #[error(transparent)]
    Failed(#[from] sqlx::Error),
}

impl Unusable {
    /// Whether waiting may help, because the database is down, locked or full.
    pub fn may_pass(&self) -> bool {
        match self {
            Unusable::Failed(sqlx::Error::Database(error)) => {
                let code = error.code().unwrap_or_default();
                match code.parse::<u16>().ok().filter(|_| code.len() < 5) {
                    // SQLite's BUSY, LOCKED, IOERR and FULL.
                    Some(number) => matches!(number & 0xff, 5 | 6 | 10 | 13),
                    // PostgreSQL's classes for connections, resources, locks, and starting or stopping.
                    None => ["08", "53", "55", "57"].iter().any(|class| code.starts_with(class)),
                }
            }
            Unusable::Failed(error) => matches!(error, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut),
            Unusable::Foreign | Unusable::Later(_) => false,
        }
    }
}

pub async fn prepare(connection: &mut AnyConnection, location: &Location) -> Result<(), Unusable> {
    let numbered = MIGRATIONS.into_iter().zip(1..).map(|((name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    });
    let migrator = Migrator::with_migrations(numbered.collect());
    let applied = applied_migrations(connection, location).await?;
    if applied.iter().zip(migrator.iter()).any(|((_, checksum), ours)| **checksum != *ours.checksum) {
        return Err(Unusable::Foreign);
    }
    if let Some(&(version, _)) = applied[MIGRATIONS.len().min(applied.len())..].last() {
        return Err(Unusable::Later(version));
    }
    if let Location::File(_) = location {
        // Readers and the writer then never wait for each other.
        sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut *connection).await?;
    }
    if applied.len() < MIGRATIONS.len() {
        migrator.run_direct(None, connection, false).await.map_err(|error| match error {
            MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => cause,
            other => other.into(),
        })?;
    }
    Ok(())
}

async fn applied_migrations(
    connection: &mut AnyConnection,
    location: &Location,
) -> Result<Vec<(i64, Vec<u8>)>, Unusable> {
    let list_tables = match location {
        Location::File(path) if path.metadata().is_ok_and(|file| TOO_SHORT.contains(&file.len())) => {
            return Err(Unusable::Foreign);
        }
        Location::Postgres(_) => "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()",
        _ => "SELECT name FROM sqlite_master WHERE type = 'table'",
    };
    let tables: Vec<String> = match sqlx::query_scalar(list_tables).fetch_all(&mut *connection).await {
        Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(NOT_A_DATABASE) => {
            return Err(Unusable::Foreign);
        }
        listed => listed?,
    };
    let (migrations, others): (Vec<_>, Vec<_>) = tables.iter().partition(|table| *table == "_sqlx_migrations");
    let applied = match migrations[..] {
        [] => Vec::new(),
        _ => {
            sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations ORDER BY version")
                .fetch_all(connection)
                .await?
        }
    };
    if applied.is_empty() && !others.is_empty() { Err(Unusable::Foreign) } else { Ok(applied) }
}
