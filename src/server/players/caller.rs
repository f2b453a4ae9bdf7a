//! Whose key a request has.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, StatusCode, header};

use crate::protocol::{Identity, KeyHash, Name};
use crate::server::App;
use crate::server::refusal::Refusal;

/// A browser can set no other header on a socket, so the page offers this subprotocol and `key.KEY`. Only this is echoed.
pub const PROTOCOL: &str = "tetris";

/// The extension of a request that came with a key.
#[derive(Clone, Copy)]
pub struct Presented {
    pub key_hash: KeyHash,
    /// The name that the key has on the server which forwarded the request.
    pub forwarded_as: Option<Name>,
}

/// Puts [`Presented`] in place of a key, so that no later code can show an address that holds one.
pub fn take_key(request: &mut Request) -> Result<(), Refusal> {
    let bad = |line: &str| Refusal::Other(StatusCode::BAD_REQUEST, line.into());
    let key_in = |pair: &str| {
        let (name, value) = form_urlencoded::parse(pair.as_bytes()).next()?;
        name.trim().eq_ignore_ascii_case("key").then(|| KeyHash::of(&value))
    };
    let pairs = || request.uri().query().unwrap_or_default().split('&');
    let mut keys: Vec<_> = pairs().filter_map(key_in).collect();
    if !keys.is_empty() {
        let rest: Vec<_> = pairs().filter(|pair| key_in(pair).is_none()).collect();
        let uri = format!("{}?{}", request.uri().path(), rest.join("&")).parse();
        *request.uri_mut() = uri.map_err(|_| bad("bad address"))?;
    }
    for value in request.headers().get_all(header::AUTHORIZATION) {
        // Another scheme is meant for a proxy.
        let text = String::from_utf8_lossy(value.as_bytes());
        let (scheme, key) = text.split_once(' ').unwrap_or((&text, ""));
        keys.extend(scheme.eq_ignore_ascii_case("bearer").then(|| KeyHash::of(key)));
    }
    keys.extend(offered_protocols(request.headers()).filter_map(|offer| offer.strip_prefix("key.")).map(KeyHash::of));
    let Some(&key_hash) = keys.first() else { return Ok(()) };
    if keys.iter().any(|other| *other != key_hash) {
        return Err(bad("the request has two different keys; give one"));
    }
    request.extensions_mut().insert(Presented { key_hash, forwarded_as: None });
    Ok(())
}

pub fn offered_protocols(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(header::SEC_WEBSOCKET_PROTOCOL).iter();
    lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).map(str::trim)
}

/// The player whose key the request has, or `None` if it has no key. As an extractor it refuses a wrong one.
#[derive(Clone, Copy)]
pub struct Caller(pub Option<Identity>);

impl Caller {
    pub async fn of(app: &App, presented: Option<Presented>) -> Result<Caller, Refusal> {
        let Some(Presented { key_hash, forwarded_as }) = presented else { return Ok(Caller(None)) };
        let roster = &app.lobby.roster;
        if roster.with_key(key_hash).is_none() {
            app.players.catch_up().await?;
        }
        // A player of a server with another database is only a name here.
        let identity = roster.with_key(key_hash).or_else(|| forwarded_as.map(|name| roster.identify(name)));
        identity.map(|identity| Caller(Some(identity))).ok_or(Refusal::WrongKey)
    }

    /// Who plays, when the request also gives this name or none.
    pub fn identify(self, app: &App, name: Option<Name>) -> Result<Option<Identity>, Refusal> {
        let bad = |line| Refusal::Other(StatusCode::BAD_REQUEST, line);
        match (self.0, name) {
            (Some(player), Some(name)) if name.key() != player.name.key() => {
                Err(bad("bad name: the key is that of another name; leave the name out".into()))
            }
            (None, Some(name)) => Ok(Some(app.lobby.roster.identify(Name::chosen(name.as_str()).map_err(bad)?))),
            (identity, _) => Ok(identity),
        }
    }

    /// What another server needs to know the caller too. The key itself never reaches the broker.
    pub fn for_forwarding(self, extensions: &Extensions) -> Option<(KeyHash, Name)> {
        Some((extensions.get::<Presented>()?.key_hash, self.0?.name))
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Caller, Refusal> {
        Caller::of(app, parts.extensions.get().copied()).await
    }
}
