//! `--database`: where results live.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sqlx::any::AnyConnectOptions;

use super::error::BadLocation;
use super::postgres_url;

/// It prints without credentials.
#[derive(Clone)]
pub enum Location {
    Memory,
    File(PathBuf),
    Postgres(AnyConnectOptions),
}

impl FromStr for Location {
    type Err = BadLocation;

    fn from_str(text: &str) -> Result<Location, BadLocation> {
        let text = text.trim();
        let (scheme, rest) = text.split_once(':').unwrap_or_default();
        match scheme.to_ascii_lowercase().as_str() {
            "postgres" | "postgresql" => postgres_url::read(text).map(Location::Postgres),
            "sqlite" => from_sqlite_url(rest.strip_prefix("//").unwrap_or(rest)),
            _ => from_path(text),
        }
    }
}

fn from_sqlite_url(url: &str) -> Result<Location, BadLocation> {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let mut location = from_path(&percent_decode_str(path).decode_utf8().map_err(|_| BadLocation::Unknown)?)?;
    for (key, value) in form_urlencoded::parse(query.as_bytes()) {
        match (&*key, &*value, &location) {
            ("mode", "memory", _) => location = Location::Memory,
            ("mode", "rw", Location::File(path)) if !path.exists() => return Err(BadLocation::NoFile(path.clone())),
            // Sharing a cache changes nothing that a user can see.
            ("mode", "rw" | "rwc", _) | ("cache", "shared" | "private", _) => {}
            _ if query.contains('@') => return Err(BadLocation::Unknown),
            _ => return Err(BadLocation::SqliteParameter(key.into())),
        }
    }
    Ok(location)
}

fn from_path(path: &str) -> Result<Location, BadLocation> {
    if matches!(path, "" | ":memory:") {
        return Ok(Location::Memory);
    }
    if looks_like_url(&path.to_ascii_lowercase()) {
        return Err(BadLocation::Unknown);
    }
    // A shell leaves the ~ of `--database=~/results.db` as it is.
    Ok(Location::File(match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }))
}

/// A file of such a name would keep results where nobody looks for them, and might show a password.
fn looks_like_url(text: &str) -> bool {
    let starts_as_path = matches!(text.as_bytes(), [b'.', b'/' | b'.', ..] | [_, b':', b'\\' | b'/', ..])
        || text.starts_with('/') && !text.starts_with("//");
    let has_password = text.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    let host = text.split('/').next().unwrap_or_default();
    let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    ["://", "dbname=", "password=", "?mode=", "sslmode="].iter().any(|part| text.contains(part))
        || ["postgres//", "postgresql//", "sqlite//", "file:", "host="].iter().any(|start| text.starts_with(start))
        || !starts_as_path && (has_password || has_port)
}

impl Location {
    /// The file that holds results when no other place is named. `None` for a user with no home.
    pub fn default_file() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("tetris").join("tetris.db"))
    }

    pub(super) fn options(&self) -> sqlx::Result<AnyConnectOptions> {
        let sqlite = |name: &str, mode| format!("sqlite:{}?mode={mode}", utf8_percent_encode(name, NON_ALPHANUMERIC));
        match self {
            // Connections find it by its name.
            Location::Memory => sqlite(&format!("file:tetris-{}", rand::random::<u64>()), "memory").parse(),
            Location::File(path) => sqlite(&std::path::absolute(path)?.to_string_lossy(), "rwc").parse(),
            Location::Postgres(options) => Ok(options.clone()),
        }
    }

    /// What each connection runs first.
    pub(super) fn settings(&self) -> &'static str {
        match self {
            // That many pages are 64 MiB, less SQLite's own overhead.
            Location::Memory => "PRAGMA temp_store = MEMORY; PRAGMA max_page_count = 15000",
            Location::File(_) => "PRAGMA busy_timeout = 1000",
            // A server that freezes or is cut off in a write must not keep the lock that all writers need.
            Location::Postgres(_) => "SET lock_timeout = 2000; SET idle_in_transaction_session_timeout = 5000",
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::Memory => f.write_str("memory"),
            Location::File(path) => write!(f, "{path:?}"),
            Location::Postgres(AnyConnectOptions { database_url: url, .. }) => {
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or_default(), url.path())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Result<String, BadLocation> {
        text.parse().map(|location: Location| location.to_string())
    }

    #[test]
    fn a_location_prints_without_its_credentials() {
        for (text, expected) in [
            (" ", "memory"),
            (":memory:", "memory"),
            ("sqlite::memory:", "memory"),
            ("sqlite://a.db?mode=memory&cache=shared", "memory"),
            ("my results?.db", "\"my results?.db\""),
            ("at 12:30.db", "\"at 12:30.db\""),
            ("/home/ada@school/a:b@c.db", "\"/home/ada@school/a:b@c.db\""),
            ("C:/Users/ada@school/a.db", "\"C:/Users/ada@school/a.db\""),
            ("sqlite://a.db", "\"a.db\""),
            ("SQLite:///data/a%20b.db?mode=rwc", "\"/data/a b.db\""),
            ("sqlite:Cargo.toml?mode=rw", "\"Cargo.toml\""),
            ("PostgreSQL://ada:secret@db:5433/games?password=secret", "postgres://db:5433/games"),
        ] {
            assert_eq!(shown(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn what_only_looks_like_a_url_makes_no_file() {
        for text in [
            "ada:secret@host/games",
            "//ada:secret@host/games",
            "postgres//ada:secret@host/games",
            "postgres//host/games",
            "\"postgres://ada:secret@host/games\"",
            "jdbc:postgresql://host/games",
            "localhost:5432/games",
            "mysql://ada:secret@db/games",
            "sqlite://ada:secret@host/games",
            "Host=db;Password=secret",
            "file:a.db",
            "a.db?mode=rwc",
        ] {
            assert_eq!(shown(text), Err(BadLocation::Unknown), "{text}");
        }
        assert_eq!(shown("sqlite://a.db?mode=ro"), Err(BadLocation::SqliteParameter("mode".into())));
        assert_eq!(shown("sqlite://a.db?mode=rw"), Err(BadLocation::NoFile("a.db".into())));
    }
}
