//! Turns a request into a [`Socket`] with a task of its own.
//!
//! axum's own extractor keeps the TCP stream out of reach, and the limits need it: to bound what the kernel queues, and
//! to drain a flood so that its close code arrives.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, Span};

use super::connections::ConnectionPermit;
use super::limits::Allowance;
use super::refusal::Refusal;
use super::socket::{PipedClient, Socket, WebClient, Wire};
use super::{App, access, players};
use crate::cluster::Pipe;
use crate::lobby::rejoins::Rejoins;

/// What a socket is for, which decides how it gets a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Watch,
    /// On a full server, a game that waits for its player gives way.
    Play,
    /// The game has kept its place.
    Rejoin,
}

/// The extension of a request that another server has forwarded. It has the pipe if the request is a handshake.
#[derive(Clone)]
pub struct Piped(pub Option<Arc<Pipe>>);

enum Pending {
    Tcp(OnUpgrade),
    Pipe(Arc<Pipe>),
}

/// A valid handshake, for which there is room.
pub struct Upgrade {
    response: Response,
    pending: Pending,
    pub address: IpAddr,
    permit: ConnectionPermit,
    /// Where a full server finds the place. No game gives way until nothing else can refuse the request.
    room_from: Option<Arc<Rejoins>>,
    allowance: Allowance,
}

impl Upgrade {
    pub fn check(app: &App, peer: SocketAddr, mut request: Request, purpose: Purpose) -> Result<Upgrade, Refusal> {
        // The limits come first, so that a browser's plain GET learns why its upgrade failed.
        access::check_origin(request.headers(), &app.settings.allowed_origins)?;
        let address = access::client_address(peer.ip(), request.headers(), &app.settings.trusted_proxies);
        let replaces = purpose == Purpose::Rejoin;
        let place = if replaces { None } else { app.connections.free_place() };
        let room_from = match purpose {
            _ if replaces || place.is_some() => None,
            Purpose::Play if app.lobby.rejoins.can_make_room() => Some(app.lobby.rejoins.clone()),
            _ => return Err(Refusal::Full),
        };
        let permit = app.connections.admit(address, place, replaces)?;
        let (response, pending) = match request.extensions_mut().remove() {
            Some(Piped(Some(pipe))) => (StatusCode::SWITCHING_PROTOCOLS.into_response(), Pending::Pipe(pipe)),
            _ => (answer_handshake(&mut request)?, Pending::Tcp(hyper::upgrade::on(&mut request))),
        };
        let allowance = Allowance::per_second(app.settings.max_rate);
        Ok(Upgrade { response, pending, address, permit, room_from, allowance })
    }

    /// Spawns `serve` in the connection's span once the response has been written. It gets the socket, and a token that
    /// is cancelled at shutdown. If it panics, only its own socket ends.
    pub fn spawn<F>(self, serve: impl FnOnce(Socket, CancellationToken) -> F + Send + 'static) -> Response
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let (Upgrade { response, pending, mut permit, room_from, allowance, .. }, span) = (self, Span::current());
        if let Some(rejoins) = room_from {
            let Some(place) = rejoins.make_room() else { return Refusal::Full.into_response() };
            permit.place = Some(place);
        }
        tokio::spawn(async move {
            let wire = match pending {
                Pending::Tcp(upgraded) => {
                    let Ok(Ok(parts)) = upgraded.await.map(|io| io.downcast::<TokioIo<TcpStream>>()) else { return };
                    Wire::Web(WebClient::new(parts.io.into_inner(), &parts.read_buf, allowance.bytes_per_message()))
                }
                Pending::Pipe(pipe) => Wire::Piped(Box::new(PipedClient::accept(pipe))),
            };
            let shutdown = permit.shutdown_token();
            let socket = Socket::new(wire, permit, allowance);
            // A second task, so that nothing of the handshake stays in memory for the length of the game.
            let serving = serve(socket, shutdown);
            // An empty span would still take 40 bytes.
            if span.is_disabled() {
                tokio::spawn(serving)
            } else {
                tokio::spawn(serving.instrument(span))
            };
        });
        response
    }
}

fn answer_handshake(request: &mut Request) -> Result<Response, Refusal> {
    // A list may be spread over several lines, and tungstenite reads only the first.
    let lines: Vec<_> = request.headers().get_all(header::CONNECTION).iter().map(HeaderValue::as_bytes).collect();
    if let Ok(joined) = HeaderValue::from_bytes(&lines.join(&b',')) {
        request.headers_mut().insert(header::CONNECTION, joined);
    }
    let mut response = create_response_with_body(request, Body::empty).map_err(|_| Refusal::NotAnUpgrade)?;
    if !request.headers().get(header::SEC_WEBSOCKET_KEY).is_some_and(is_16_bytes_in_base64) {
        return Err(Refusal::BadKey);
    }
    if players::offered_protocols(request.headers()).any(|offer| offer == players::PROTOCOL) {
        response.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(players::PROTOCOL));
    }
    Ok(response)
}

fn is_16_bytes_in_base64(key: &HeaderValue) -> bool {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    key.as_bytes().strip_suffix(b"==").is_some_and(|digits| digits.len() == 22 && digits.iter().all(is_digit))
}
