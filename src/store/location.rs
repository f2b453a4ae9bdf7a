//! `--database`: where results live.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyConnectOptions;

/// It prints without credentials.
#[derive(Clone)]
pub enum Location {
    Memory,
    File(PathBuf),
    Postgres(AnyConnectOptions),
}

/// None of these repeats the text, which may hold a password.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadLocation {
    #[error("--database takes the path of a file, or a URL such as postgres://user:password@host/name")]
    Unknown,
    #[error("--database is not a valid postgres:// URL; percent-encode any of # / ? @ in its password")]
    Url,
}

impl FromStr for Location {
    type Err = BadLocation;

    fn from_str(text: &str) -> Result<Location, BadLocation> {
        let text = text.trim();
        let path = text.strip_prefix("sqlite://").or(text.strip_prefix("sqlite:")).unwrap_or(text);
        match path.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase()).as_deref() {
            Some("postgres" | "postgresql") => {
                let options: AnyConnectOptions = text.parse().map_err(|_| BadLocation::Url)?;
                // Such an @ ends a password that has a bare # or /, whose start would be logged as the port.
                let url = &options.database_url;
                let misread = url.path().contains('@') || url.fragment().is_some() || !url.has_authority();
                if misread { Err(BadLocation::Url) } else { Ok(Location::Postgres(options)) }
            }
            _ if matches!(path, "" | ":memory:") => Ok(Location::Memory),
            _ if ["://", "dbname=", "password="].iter().any(|part| path.contains(part)) => Err(BadLocation::Unknown),
            // A shell leaves the ~ of `--database=~/results.db` as it is.
            _ => Ok(Location::File(match (path.strip_prefix("~/"), std::env::home_dir()) {
                (Some(rest), Some(home)) => home.join(rest),
                _ => path.into(),
            })),
        }
    }
}

impl Location {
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
            Location::Postgres(_) => "SET lock_timeout = 2000",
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

    #[test]
    fn a_location_prints_without_its_credentials() {
        for (text, shown) in [
            (" ", Ok("memory")),
            ("my results?.db", Ok("\"my results?.db\"")),
            ("sqlite://a.db", Ok("\"a.db\"")),
            ("PostgreSQL://ada:secret@db:5433/games?password=secret", Ok("postgres://db:5433/games")),
            ("postgres://ada:12/secret@db/games", Err(BadLocation::Url)),
            ("postgres://ada:sec#ret@db/games", Err(BadLocation::Url)),
            ("mysql://ada:secret@db/games", Err(BadLocation::Unknown)),
            ("host=db password=secret", Err(BadLocation::Unknown)),
        ] {
            assert_eq!(text.parse().map(|location: Location| location.to_string()), shown.map(String::from));
        }
    }
}
