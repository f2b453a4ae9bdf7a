//! The value of `--nats`.

use std::str::FromStr;

use async_nats::ServerAddr;
use percent_encoding::percent_decode_str;

/// The credentials are kept apart from the URLs, because the URLs are logged.
pub struct Address {
    pub(super) brokers: Vec<ServerAddr>,
    pub(super) credentials: Credentials,
}

#[derive(PartialEq)]
pub(super) enum Credentials {
    None,
    Token(String),
    Password { user: String, password: String },
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadAddress {
    #[error("--nats takes URLs such as nats://host:4222 or tls://user:password@host, with commas between them")]
    NotUrls,
    /// The client library sends one set of credentials to every broker.
    #[error("the URLs in --nats have different credentials; give the same ones in every URL")]
    DifferentCredentials,
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Address, BadAddress> {
        let parsed = text.split(',').map(split_credentials).collect::<Option<Vec<_>>>().ok_or(BadAddress::NotUrls)?;
        let (brokers, mut given): (Vec<_>, Vec<_>) = parsed.into_iter().unzip();
        let credentials = given.pop().ok_or(BadAddress::NotUrls)?;
        if given.iter().any(|other| *other != credentials) {
            return Err(BadAddress::DifferentCredentials);
        }
        Ok(Address { brokers, credentials })
    }
}

fn split_credentials(text: &str) -> Option<(ServerAddr, Credentials)> {
    let given: ServerAddr = text.trim().parse().ok()?;
    let mut url = given.clone().into_inner();
    // A path, query or fragment could be the tail of a password with an unescaped character.
    if !matches!(url.scheme(), "nats" | "tls") || url.path().len() > 1 || url.query().or(url.fragment()).is_some() {
        return None;
    }
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let credentials = match (given.username().map(decoded), given.password().map(decoded)) {
        (Some(user), Some(password)) => Credentials::Password { user, password },
        (Some(token), None) => Credentials::Token(token),
        (None, _) => Credentials::None,
    };
    url.set_password(None).and(url.set_username("")).ok()?;
    Some((ServerAddr::from_url(url).ok()?, credentials))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_url_must_have_the_same_credentials() {
        for text in ["nats://a,nats://b", "nats://u:p@a, tls://u:%70@b", "nats://token@a,nats://token@b"] {
            assert_eq!(text.parse::<Address>().unwrap().brokers.len(), 2);
        }
        for text in ["nats://u:p@a,nats://u:q@b", "nats://u:p@a,nats://b", "nats://a,nats://token@b", "tok,en@a"] {
            assert_eq!(text.parse::<Address>().err(), Some(BadAddress::DifferentCredentials), "{text}");
        }
    }
}
