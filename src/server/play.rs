//! `/ws`: one socket, one game.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::response::Response;
use tracing::{Span, field};

use super::players::Caller;
use super::refusal::Refusal;
use super::socket::End;
use super::upgrade::{Purpose, Upgrade};
use super::{App, forward, parties, timed};
use crate::contest::party::Credential;
use crate::lobby::Admission;
use crate::protocol::{self, Client, GameId, PartyGame};
use crate::wasm;

pub async fn upgrade(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    caller: Caller,
    request: Request,
) -> Result<Response, Refusal> {
    // A browser cannot read the reason from a failed upgrade, so it asks again by plain GET, and must get the same one.
    let (upgrade, admission, client) = match request.uri().query().unwrap_or_default().parse()? {
        protocol::Request::Rejoin(token) => return timed::rejoin(app, peer, request, token).await,
        protocol::Request::Party(mut game) => {
            game.identity = caller.identify(&app, game.identity.map(|given| given.name))?;
            enter_party(&app, peer, request, *game).await?
        }
        protocol::Request::Play(mut game) => {
            game.identity = caller.identify(&app, game.identity.map(|given| given.name))?;
            check_engine(&game.client)?;
            app.lobby.check(&game.wanted)?;
            let movable = forward::Movable::of(&app, &game, caller, &request);
            let upgrade = Upgrade::check(&app, peer, request, Purpose::Play)?;
            if let Some(movable) = movable {
                return Ok(movable.start(app, upgrade, new_game_id(), game));
            }
            (upgrade, app.lobby.admit(new_game_id(), &game)?, game.client)
        }
    };
    let lobby = app.lobby.clone();
    let extras = match client {
        Client::Untimed { extras } => extras,
        Client::Timed { engine } => return Ok(timed::start(upgrade, lobby, admission, engine.is_some())),
    };
    Ok(upgrade.spawn(move |mut socket, shutdown| async move {
        let played = tokio::select! {
            biased;
            () = shutdown.cancelled() => false,
            played = lobby.play(admission, extras, &mut socket) => played.is_ok(),
        };
        if !played {
            socket.end(End::Shutdown);
        }
        // Boxed, so that a running game does not hold room for its ending.
        Box::pin(socket.finish(&shutdown)).await;
    }))
}

async fn enter_party(
    app: &App,
    peer: SocketAddr,
    request: Request,
    PartyGame { code, ticket, identity, client }: PartyGame,
) -> Result<(Upgrade, Admission, Client), Refusal> {
    check_engine(&client)?;
    if app.lobby.runner.is_draining() {
        return Err(Refusal::Draining);
    }
    let party = parties::find(app, &code).await?;
    let credential = match (ticket, identity.and_then(|identity| identity.player())) {
        (Some(ticket), player) => Credential::Ticket(ticket, player),
        (None, Some(player)) => Credential::Player(player),
        (None, None) => Credential::Name(identity.map(|identity| identity.name)),
    };
    let upgrade = match Upgrade::check(app, peer, request, Purpose::Play) {
        Err(Refusal::NotAnUpgrade) => {
            party.read(move |party| party.name_for(&credential)).await??;
            return Err(Refusal::NotAnUpgrade);
        }
        upgrade => upgrade?,
    };
    Ok((upgrade, Admission::to_party(&party, credential, new_game_id()).await?, client))
}

fn check_engine(client: &Client) -> Result<(), Refusal> {
    let differs = matches!(client, Client::Timed { engine: Some(version) } if *version != wasm::version());
    if differs { Err(Refusal::OtherEngine) } else { Ok(()) }
}

/// The connection's span gets it too.
fn new_game_id() -> GameId {
    let id = GameId::random();
    Span::current().record("game", field::display(id));
    id
}
