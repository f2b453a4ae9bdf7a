//! Makes a database ready for use: checks that it is ours before anything is written, and then migrates it.

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, SqlStr};

use super::error::is_among;
use super::sql::begin_writing;
use super::{Location, Unusable};
use crate::protocol::Name;

/// In order. A new version is a new file.
const MIGRATIONS: [(&str, &str); 6] = [
    ("results", include_str!("migrations/1_results.sql")),
    ("ignored words", include_str!("migrations/2_ignored_words.sql")),
    ("matches and parties", include_str!("migrations/3_matches_and_parties.sql")),
    ("players", include_str!("migrations/4_players.sql")),
    ("ratings and profiles", include_str!("migrations/5_ratings_and_profiles.sql")),
    ("presses and finesse", include_str!("migrations/6_presses_and_finesse.sql")),
];
/// Less than SQLite's header. It would take a file of one byte for an empty one, and overwrite it.
const TOO_SHORT: std::ops::Range<u64> = 1..100;
const NOT_A_DATABASE: u16 = 26;

pub async fn prepare(connection: &mut AnyConnection, location: &Location) -> Result<(), Unusable> {
    let numbered = MIGRATIONS.into_iter().zip(1..).map(|((name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    });
    let migrator = Migrator::with_migrations(numbered.collect());
    if let Location::Postgres(_) = location {
        let encoding = sqlx::query_scalar("SELECT current_setting('server_encoding')");
        let encoding: String = encoding.fetch_one(&mut *connection).await?;
        if encoding != "UTF8" {
            return Err(Unusable::Encoding(encoding));
        }
    }
    let applied = applied_migrations(connection, location).await?;
    if applied.iter().zip(migrator.iter()).any(|((_, checksum), ours)| **checksum != *ours.checksum) {
        return Err(Unusable::Foreign);
    }
    if let Some(&(version, _)) = applied[MIGRATIONS.len().min(applied.len())..].last() {
        return Err(Unusable::Later { found: version, last: MIGRATIONS.len() });
    }
    if let Location::File(_) = location {
        // Readers and the writer then never wait for each other.
        sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut *connection).await?;
    }
    if applied.len() == 1 {
        renew_name_keys(connection).await?;
    }
    if applied.len() < MIGRATIONS.len() {
        migrator.run_direct(None, connection, false).await.map_err(|error| match error {
            MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => cause,
            other => other.into(),
        })?;
    }
    Ok(())
}

/// In version 1 a name's key could have invisible ends, so that today nobody could ask for its games or forget them.
async fn renew_name_keys(connection: &mut AnyConnection) -> sqlx::Result<()> {
    let keys = sqlx::query_as("SELECT name_key, MIN(name) FROM games WHERE name_key IS NOT NULL GROUP BY name_key");
    let keys: Vec<(String, String)> = keys.fetch_all(&mut *connection).await?;
    let mut transaction = begin_writing(connection).await?;
    for (old, name) in keys {
        let Some(new) = name.parse().ok().map(|name: Name| name.key()).filter(|new| *new != old) else { continue };
        for update in
            ["UPDATE games SET name_key = $2 WHERE name_key = $1", "UPDATE bests SET name_key = $2 WHERE name_key = $1"]
        {
            sqlx::query(update).bind(&old).bind(&new).execute(&mut *transaction).await?;
        }
    }
    transaction.commit().await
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
        Err(error) if is_among(&error, &[NOT_A_DATABASE], &[]) => return Err(Unusable::Foreign),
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
