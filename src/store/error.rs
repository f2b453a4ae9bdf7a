//! Why the database did not do something, and whether trying again can help.

use std::io::ErrorKind;
use std::path::PathBuf;

use crate::protocol::quoted;

/// None of these repeats the whole text, which may hold a password.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadLocation {
    #[error("--database takes the path of a file, or a URL such as postgres://user:password@host/name")]
    Unknown,
    #[error("--database is not a valid postgres:// URL; percent-encode any of # / ? @ & in its password")]
    Url,
    #[error("--database has the unknown parameter {}; TLS is set by sslmode and sslrootcert", quoted(.0))]
    UnknownParameter(String),
    #[error("--database has a value of {} that cannot be used", quoted(.0))]
    BadValue(String),
    #[error("--database has the parameter {}; an sqlite: URL takes mode=rwc, rw or memory", quoted(.0))]
    SqliteParameter(String),
    #[error("--database has mode=rw, and there is no file at {0:?}")]
    NoFile(PathBuf),
    #[error("cannot read the file that {0} names: {1}")]
    Certificate(&'static str, String),
}

/// What a request is told.
#[derive(Debug, thiserror::Error)]
#[error("the database is unavailable; try again shortly")]
pub struct Unavailable;

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is not a database of this program")]
    Foreign,
    #[error("it is of version {found}, and this release reads only up to version {last}")]
    Later { found: i64, last: usize },
    #[error("its encoding is {0}, which cannot hold every name; make one with `createdb -E UTF8 -T template0`")]
    Encoding(String),
    #[error("{0}; to connect without TLS, add sslmode=disable to the URL")]
    Tls(Box<dyn std::error::Error + Send + Sync>),
    #[error(
        "the games are removed, but their bytes stay while another program reads the file; close it and run this again"
    )]
    StillRead,
    #[error("it does not answer")]
    Silent,
    #[error("{0}")]
    Down(String),
    #[error(transparent)]
    Failed(#[from] sqlx::Error),
}

impl Unusable {
    /// Whether waiting may help, because the database is down, locked or full.
    pub fn may_pass(&self) -> bool {
        match self {
            // A certificate that is not trusted is invalid data.
            Unusable::Failed(sqlx::Error::Io(error)) => {
                !matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::PermissionDenied)
            }
            // BUSY, LOCKED, IOERR and FULL; and connections, resources, locks, and starting or stopping.
            Unusable::Failed(error) => is_among(error, &[5, 6, 10, 13], &["08", "53", "55", "57"]),
            other => matches!(other, Unusable::Silent),
        }
    }
}

/// Whether the database objects to the rows of a statement, and so will take those of another.
pub fn is_rejection(error: &sqlx::Error) -> bool {
    // TOOBIG, CONSTRAINT and MISMATCH; and bad data, constraints, checks of views, limits, and a trigger's exception.
    is_among(error, &[18, 19, 20], &["22", "23", "44", "54", "P0"])
}

/// By SQLite's primary result codes, and the classes of PostgreSQL's SQLSTATE.
pub fn is_among(error: &sqlx::Error, sqlite: &[u16], postgres: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|error| error.code()).unwrap_or_default();
    match code.parse::<u16>() {
        Ok(number) if code.len() < 5 => sqlite.contains(&(number & 0xff)),
        _ => postgres.iter().any(|class| code.starts_with(class)),
    }
}
