//! Why a client is turned away: its reply, its count in `/metrics`, and the operator's warning.

use std::net::IpAddr;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use strum::{EnumDiscriminants, IntoStaticStr, VariantNames};
use tracing::{debug, warn};

use crate::lobby::Unavailable;
use crate::log_limit::LogLimit;
use crate::metrics;
use crate::protocol::party::Denial;
use crate::protocol::{BadQuery, Event};
use crate::store;

pub const RETRY_AFTER: &str = "5";

/// A variant's name is its label in `/metrics`.
#[derive(Debug, thiserror::Error, EnumDiscriminants, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error(transparent)]
    BadQuery(#[from] BadQuery),
    #[error("this address is a WebSocket")]
    NotAnUpgrade,
    #[error("Sec-WebSocket-Key must be 16 bytes in base64")]
    BadKey,
    #[error("pages of {0} may not connect; the server's --allow-origin lists those that may")]
    Origin(String),
    #[error("the server is full; try again shortly")]
    #[strum(serialize = "max_connections")]
    Full,
    #[error("the server is full; try again shortly")]
    #[strum(serialize = "http_connections")]
    TooManyRequests,
    #[error("the server is full; try again shortly")]
    #[strum(serialize = "descriptors")]
    NoDescriptor,
    #[error("{0} has as many sockets as the server's --max-per-address allows")]
    #[strum(serialize = "max_per_address")]
    AddressFull(IpAddr),
    #[error("the bot is playing as many matches as the server's --max-bots allows; try again shortly")]
    #[strum(serialize = "max_bots")]
    TooManyBots,
    #[error("the server is shutting down; try again shortly")]
    Draining,
    #[error("this page's engine is not the server's own")]
    OtherEngine,
    #[error("this token is unknown: no game waits for it")]
    UnknownToken,
    #[error("this token is spent: its game has ended with the event {}", json!(.0))]
    SpentToken(Event),
    #[error("this server cannot ask all the others for this code or token; try again shortly")]
    ClusterSilent,
    #[error(transparent)]
    Party(#[from] Denial),
    #[error("the server has as many parties as it can hold, and none is empty; try again shortly")]
    #[strum(serialize = "max_parties")]
    TooManyParties,
    #[error("this needs a player's key, in the header Authorization: Bearer KEY")]
    NoKey,
    #[error("no player has this key; it may have been replaced by a new one")]
    WrongKey,
    #[error("this server is closed: this needs the key of one of its players")]
    Closed,
    #[error("{0} has asked for too many names; try again shortly")]
    #[strum(serialize = "claims")]
    TooManyClaims(IpAddr),
    #[error(transparent)]
    NoDatabase(#[from] store::Unavailable),
    /// A reason that only one route has.
    #[error("{1}")]
    Other(StatusCode, String),
}

impl Refusal {
    /// Counts the refusal, and warns of one that the operator can act on.
    pub fn record(&self) {
        static LIMITS: [LogLimit; Refusal::VARIANTS.len()] = [const { LogLimit::per_minute(1) }; _];
        metrics::REFUSALS.with_label_values(&[<&str>::from(self)]).inc();
        debug!("refused: {self}");
        let cause: &dyn std::fmt::Display = match self {
            Refusal::Full => &"the server is full: it has as many sockets as --max-connections allows",
            Refusal::TooManyRequests => &"the server is full: too many HTTP connections are open for --max-connections",
            Refusal::NoDescriptor => &"cannot accept more connections: no file descriptor is left; raise `ulimit -n`",
            Refusal::Origin(_)
            | Refusal::AddressFull(_)
            | Refusal::TooManyBots
            | Refusal::TooManyParties
            | Refusal::TooManyClaims(_) => self,
            _ => return,
        };
        if LIMITS[RefusalDiscriminants::from(self) as usize].allow() {
            warn!("refused a client: {cause}");
        }
    }
}

impl From<Unavailable> for Refusal {
    fn from(cause: Unavailable) -> Refusal {
        match cause {
            Unavailable::TooManyBots => Refusal::TooManyBots,
            Unavailable::TooManyParties => Refusal::TooManyParties,
            Unavailable::Draining => Refusal::Draining,
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        self.record();
        let line = format!("{self}\n");
        let retry = [(header::RETRY_AFTER, RETRY_AFTER), (header::CONNECTION, "close")];
        match self {
            Refusal::BadQuery(_) | Refusal::BadKey => (StatusCode::BAD_REQUEST, line).into_response(),
            Refusal::NotAnUpgrade => {
                let headers = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, "13")];
                (StatusCode::UPGRADE_REQUIRED, headers, line).into_response()
            }
            Refusal::OtherEngine | Refusal::Party(Denial::Full | Denial::NameTaken | Denial::Removed) => {
                (StatusCode::CONFLICT, line).into_response()
            }
            Refusal::UnknownToken | Refusal::Party(Denial::Unknown | Denial::NoSuchTicket) => {
                (StatusCode::NOT_FOUND, line).into_response()
            }
            Refusal::SpentToken(event) => {
                let event = json!(event).as_str().unwrap_or_default().to_string();
                (StatusCode::GONE, [("tetris-event", event)], line).into_response()
            }
            Refusal::Party(Denial::NeedsKey) => {
                (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], line).into_response()
            }
            Refusal::Other(status, _) => (status, line).into_response(),
            Refusal::Origin(_) | Refusal::Party(Denial::Locked) => (StatusCode::FORBIDDEN, line).into_response(),
            Refusal::NoKey | Refusal::WrongKey | Refusal::Closed => {
                (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], line).into_response()
            }
            Refusal::AddressFull(_) | Refusal::TooManyClaims(_) => {
                (StatusCode::TOO_MANY_REQUESTS, retry, line).into_response()
            }
            _ => (StatusCode::SERVICE_UNAVAILABLE, retry, line).into_response(),
        }
    }
}
