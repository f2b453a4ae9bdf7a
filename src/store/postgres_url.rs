//! Reads a `postgres://` URL more strictly than sqlx, which would ignore a misspelled parameter and connect in plain text.

use std::net::IpAddr;

use sqlx::ConnectOptions;
use sqlx::any::AnyConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::error::BadLocation;

/// The names that one parameter has in a URL, and its environment variable.
struct Parameter(&'static [&'static str], &'static str);

const MODE: Parameter = Parameter(&["sslmode", "ssl-mode"], "PGSSLMODE");
const ROOT_CERTIFICATE: Parameter = Parameter(&["sslrootcert", "ssl-root-cert", "ssl-ca"], "PGSSLROOTCERT");
const CERTIFICATE: Parameter = Parameter(&["sslcert", "ssl-cert"], "PGSSLCERT");
const KEY: Parameter = Parameter(&["sslkey", "ssl-key"], "PGSSLKEY");
const ADDRESS: Parameter = Parameter(&["hostaddr"], "PGHOSTADDR");
const OTHERS: [&str; 8] =
    ["host", "port", "dbname", "user", "password", "application_name", "options", "statement-cache-capacity"];

impl Parameter {
    fn value(&self, options: &AnyConnectOptions) -> Option<String> {
        let given = options.database_url.query_pairs().filter(|(key, _)| self.0.contains(&&**key)).last();
        given.map(|(_, value)| value.into()).or_else(|| std::env::var(self.1).ok()).filter(|value| !value.is_empty())
    }
}

pub fn read(text: &str) -> Result<AnyConnectOptions, BadLocation> {
    let mut options: AnyConnectOptions = text.parse().map_err(|_| BadLocation::Url)?;
    // Such an @ ends a password that has a bare # or /, whose start would be logged as the port.
    let url = &options.database_url;
    if url.path().contains('@') || url.fragment().is_some() || !url.has_authority() {
        return Err(BadLocation::Url);
    }
    check_parameters(&options)?;
    let mode = tls_mode(&options)?;
    if !matches!(mode.as_str(), "disable" | "allow") {
        check_files(&options)?;
    }
    options.database_url.query_pairs_mut().append_pair("sslmode", &mode);
    Ok(options)
}

fn check_parameters(options: &AnyConnectOptions) -> Result<(), BadLocation> {
    // After a bare ? or & in a password, its rest would be named as a parameter.
    let mut may_be_password = options.database_url.query().is_some_and(|query| query.contains('@'));
    for (key, _) in options.database_url.query_pairs() {
        let is_known = [MODE, ROOT_CERTIFICATE, CERTIFICATE, KEY, ADDRESS].iter().any(|known| known.0.contains(&&*key))
            || OTHERS.contains(&&*key)
            || key.starts_with("options[");
        if !is_known {
            return Err(if may_be_password { BadLocation::Url } else { BadLocation::UnknownParameter(key.into()) });
        }
        may_be_password |= key == "password";
    }
    Ok(())
}

/// The `sslmode` to connect with.
fn tls_mode(options: &AnyConnectOptions) -> Result<String, BadLocation> {
    let has_root = ROOT_CERTIFICATE.value(options).is_some();
    let mode = match MODE.value(options) {
        Some(mode) if mode.parse::<PgSslMode>().is_err() => return Err(BadLocation::BadValue("sslmode".into())),
        Some(mode) => mode.to_ascii_lowercase(),
        None => {
            let target = PgConnectOptions::from_url(&options.database_url).map_err(|_| BadLocation::Url)?;
            let host = ADDRESS.value(options).unwrap_or_else(|| target.get_host().into());
            let is_socket = target.get_socket().is_some() || host.starts_with('/');
            (if is_socket || is_this_machine(&host) && !has_root { "prefer" } else { "require" }).into()
        }
    };
    // As in libpq, a root certificate is given in order to be checked.
    Ok(if mode == "require" && has_root { "verify-ca".into() } else { mode })
}

fn is_this_machine(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// sqlx's error for a missing file would pass for a database that is down.
fn check_files(options: &AnyConnectOptions) -> Result<(), BadLocation> {
    for parameter in [ROOT_CERTIFICATE, CERTIFICATE, KEY] {
        if let Some(path) = parameter.value(options).filter(|value| !value.trim_start().starts_with("-----BEGIN")) {
            std::fs::read(path).map_err(|cause| BadLocation::Certificate(parameter.0[0], cause.to_string()))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mode(url: &str) -> Result<String, BadLocation> {
        read(&format!("postgres://{url}")).map(|options| MODE.value(&options).unwrap())
    }

    #[test]
    fn another_machine_needs_tls_unless_the_url_says_otherwise() {
        for (url, expected) in [
            ("db.example.org/games", "require"),
            ("10.0.0.7/games", "require"),
            ("localhost/games?host=db", "require"),
            ("localhost/games?hostaddr=10.0.0.7", "require"),
            ("db/games?sslmode=disable", "disable"),
            ("db/games?ssl-mode=prefer", "prefer"),
            ("localhost/games", "prefer"),
            ("127.0.0.2/games", "prefer"),
            ("[::1]/games", "prefer"),
            ("db/games?host=/run/postgresql", "prefer"),
            ("db/games?sslmode=require&sslrootcert=Cargo.toml", "verify-ca"),
            ("localhost/games?sslrootcert=Cargo.toml", "verify-ca"),
            ("db/games?sslmode=verify-full&sslrootcert=Cargo.toml", "verify-full"),
        ] {
            assert_eq!(mode(url).as_deref(), Ok(expected), "{url}");
        }
    }

    #[test]
    fn a_mistake_is_named_but_no_part_of_a_password() {
        assert_eq!(mode("db/games?ssl=true"), Err(BadLocation::UnknownParameter("ssl".into())));
        assert_eq!(mode("db/games?sslMode=require"), Err(BadLocation::UnknownParameter("sslMode".into())));
        assert_eq!(mode("db/games?sslmode=on"), Err(BadLocation::BadValue("sslmode".into())));
        assert!(matches!(mode("db/games?sslrootcert=missing.pem"), Err(BadLocation::Certificate("sslrootcert", _))));
        for url in ["ada:12/secret@db/games", "ada:sec#ret@db/games", "ada:12?secret=@db/games", "db?password=a&secret"]
        {
            assert_eq!(mode(url), Err(BadLocation::Url), "{url}");
        }
    }
}
