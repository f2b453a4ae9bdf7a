//! `/ws`: one socket, one game.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{ConnectInfo, Request, State};
use axum::response::Response;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_util::sync::CancellationToken;
use tracing::{Span, field};

use super::refusal::Refusal;
use super::socket::{End, Socket};
use super::upgrade::{Purpose, Upgrade};
use super::{App, parties, timed};
use crate::game::Player;
use crate::lobby::party::{Entry, Who};
use crate::lobby::{Admission, ignore_keys};
use crate::protocol::party::Denial;
use crate::protocol::{self, Client, FromPlayer, GameId, PartyGame, ToPlayer};
use crate::wasm;

/// Some course bots wait for the server to close; others crash if it closes while they are still sending.
const LINGER: Duration = Duration::from_secs(10);
/// Keys are text. A binary frame counts as this word, which is no key.
pub const BINARY_FRAME: &str = "(binary)";

pub async fn upgrade(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
) -> Result<Response, Refusal> {
    // A browser cannot read the reason from a failed upgrade, so it asks again by plain GET, and must get the same one.
    let (upgrade, admission, client) = match request.uri().query().unwrap_or_default().parse()? {
        protocol::Request::Rejoin(token) => return timed::rejoin(app, peer, request, token).await,
        protocol::Request::Party(game) => enter_party(&app, peer, request, *game).await?,
        protocol::Request::Play(game) => {
            check_engine(&game.client)?;
            app.lobby.check(&game.wanted)?;
            let upgrade = Upgrade::check(&app, peer, request, Purpose::Play)?;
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
        // Boxed, so that a running game does not hold room for its ending.
        Box::pin(finish(&mut socket, played, &shutdown)).await;
    }))
}

async fn enter_party(
    app: &App,
    peer: SocketAddr,
    request: Request,
    PartyGame { code, ticket, name, client }: PartyGame,
) -> Result<(Upgrade, Admission, Client), Refusal> {
    check_engine(&client)?;
    if app.lobby.is_draining() {
        return Err(Refusal::Draining);
    }
    let party = parties::find(app, &code).await?;
    let who = match ticket {
        Some(ticket) => Who::Person(ticket.try_into().map_err(|_| Denial::NoSuchTicket)?),
        None => Who::Script(name),
    };
    let upgrade = Upgrade::check(app, peer, request, Purpose::Play);
    if matches!(upgrade, Err(Refusal::NotAnUpgrade)) {
        Entry::probe(&party, who).await?;
    }
    let (upgrade, id) = (upgrade?, new_game_id());
    Ok((upgrade, Admission::to_party(Entry::request(&party, who, id).await?), client))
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

pub async fn finish(socket: &mut Socket, played: bool, shutdown: &CancellationToken) {
    if !played || shutdown.run_until_cancelled(timeout(LINGER, ignore_keys(socket))).await.is_none() {
        socket.end(End::Shutdown);
    }
    socket.close().await;
}

impl Player for Socket {
    fn send(&mut self, message: &ToPlayer) {
        if message.is_last() { self.send_last(message) } else { Socket::send(self, message) }
    }

    async fn key(&mut self) -> Option<FromPlayer> {
        while self.ended().is_none() {
            match self.step(true).await {
                Some(Message::Text(text)) => return Some(FromPlayer::parse(&text)),
                Some(Message::Binary(_)) => return Some(FromPlayer::no_key(BINARY_FRAME)),
                _ => {}
            }
        }
        None
    }

    fn is_behind(&self) -> bool {
        Socket::is_behind(self)
    }
}
