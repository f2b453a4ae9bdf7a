//! Sends a request for a party or a timed game to the server that has it.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::Response;
use percent_encoding::percent_decode_str;

use super::edge::{Edge, Kind};
use super::remote::Home;
use crate::cluster::{Forwarded, Sought, Unsure};
use crate::protocol;
use crate::server::players::Caller;
use crate::server::refusal::Refusal;
use crate::server::upgrade::{Piped, Purpose, Upgrade};
use crate::server::{App, access};

/// What no server has goes to this one's own route, which may bring it back from the database.
pub async fn to_home(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let may_forward =
        matches!(*request.method(), Method::GET | Method::HEAD) && request.extensions().get::<Piped>().is_none();
    let (Some(cluster), Some((sought, kind))) = (&app.cluster, wanted(request.uri()).filter(|_| may_forward)) else {
        return Ok(next.run(request).await);
    };
    let server = match cluster.find(sought).await {
        Ok(Some(server)) => server,
        Ok(None) => return Ok(next.run(request).await),
        Err(Unsure) => {
            let response = next.run(request).await;
            return if response.status() == StatusCode::NOT_FOUND { Err(Refusal::ClusterSilent) } else { Ok(response) };
        }
    };

    // As on its home, only a socket is refused for a wrong key.
    let player = match Caller::of(&app, request.extensions().get().copied()).await {
        Err(_) if kind.is_none() => None,
        caller => caller?.for_forwarding(request.extensions()),
    };
    let path_and_query = request.uri().to_string();
    let address = access::client_address(peer.ip(), request.headers(), &app.settings.trusted_proxies);
    let socket = match kind {
        Some(kind) => check(&app, peer, request, kind)?.map(|upgrade| (upgrade, kind)),
        None => None,
    };
    let home = Home::open(cluster, server, Forwarded { path_and_query, address, player, is_upgrade: socket.is_some() });
    if let Some(response) = home.response().await {
        return Ok(response);
    }
    let (upgrade, kind) = socket.ok_or(Refusal::NotAnUpgrade)?;
    Ok(upgrade.spawn(async move |mut socket, shutdown| {
        let mut edge = Edge::new(home, kind);
        let reason = edge.run(&mut socket, &app.lobby, &shutdown).await;
        edge.close(reason, &mut socket, &shutdown).await;
    }))
}

/// What the address names, and the kind of its socket if it is one.
fn wanted(uri: &Uri) -> Option<(Sought, Option<Kind>)> {
    let segments: Vec<_> = uri.path().trim_end_matches('/').split('/').collect();
    let party = |code| Some(Sought::Party(percent_decode_str(code).decode_utf8_lossy().parse().ok()?));
    match segments[..] {
        ["", "api", "parties", code] => Some((party(code)?, None)),
        ["", "api", "parties", code, "lobby"] => Some((party(code)?, Some(Kind::Lobby))),
        ["", "ws"] => match uri.query()?.parse().ok()? {
            protocol::Request::Party(game) => {
                Some((Sought::Party(game.code.parse().ok()?), Some(Kind::player(&game.client))))
            }
            protocol::Request::Rejoin(token) => Some((Sought::Token(token?), Some(Kind::Rejoin))),
            protocol::Request::Play(_) => None,
        },
        _ => None,
    }
}

/// This server's own reasons to refuse a socket. `None` is a plain GET, which must learn the home's reasons too.
fn check(app: &App, peer: SocketAddr, request: Request, kind: Kind) -> Result<Option<Upgrade>, Refusal> {
    let purpose = match kind {
        Kind::Player { .. } if app.lobby.runner.is_draining() => return Err(Refusal::Draining),
        Kind::Player { .. } | Kind::Rejoin => Purpose::Play,
        Kind::Lobby => Purpose::Watch,
    };
    match Upgrade::check(app, peer, request, purpose) {
        Err(Refusal::NotAnUpgrade) => Ok(None),
        checked => checked.map(Some),
    }
}
