//! `/ws?timed=on` and `/ws?rejoin=TOKEN`: sockets that the lobby holds as connections.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::Request;
use axum::response::Response;
use futures_util::future::BoxFuture;
use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::Message;
use tokio_util::sync::CancellationToken;

use super::App;
use super::refusal::Refusal;
use super::socket::{BINARY_FRAME, End, HELD_UP, Socket};
use super::upgrade::{Purpose, Upgrade};
use crate::lobby::rejoins::Found;
use crate::lobby::{Admission, Closing, Connection, Lobby, Received};
use crate::protocol::Token;

pub fn start(upgrade: Upgrade, lobby: Arc<Lobby>, admission: Admission, predicts: bool) -> Response {
    upgrade.spawn(move |mut socket, shutdown| {
        let place = socket.permit.place.take();
        lobby.play_timed(admission, predicts, Box::new(TimedSocket { socket, shutdown, lender: None }), place)
    })
}

pub async fn rejoin(
    app: Arc<App>,
    peer: SocketAddr,
    request: Request,
    token: Option<Token>,
) -> Result<Response, Refusal> {
    let token = token.ok_or(Refusal::UnknownToken)?;
    super::paused::revive(&app, token).await?;
    match app.lobby.rejoins.find(token) {
        Found::Running(game) => {
            let upgrade = Upgrade::check(&app, peer, request, Purpose::Rejoin)?;
            Ok(upgrade
                .spawn(|socket, shutdown| game.hand_over(Box::new(TimedSocket { socket, shutdown, lender: None }))))
        }
        Found::Ended(event) => Err(Refusal::SpentToken(event)),
        Found::Unknown => Err(Refusal::UnknownToken),
    }
}

pub struct TimedSocket {
    pub socket: Socket,
    pub shutdown: CancellationToken,
    /// Takes the socket back if its player is sent away without a game.
    pub lender: Option<oneshot::Sender<Socket>>,
}

impl Connection for TimedSocket {
    fn send(&mut self, text: String) {
        // A game that a shutdown ends has no outcome.
        if self.socket.ended().is_none() && !self.socket.permit.is_shutting_down() {
            self.socket.send_text(&text);
        }
    }

    fn ping(&mut self) {
        self.socket.ping();
    }

    fn is_behind(&self) -> bool {
        self.socket.is_behind()
    }

    fn receive(&mut self) -> BoxFuture<'_, Received> {
        Box::pin(async {
            loop {
                match self.socket.ended() {
                    Some(End::Lost | End::Stalled | End::Silent) => return Received::Lost,
                    Some(End::CutOff) => return Received::CutOff,
                    Some(End::Closed) if self.socket.went_away => return Received::Lost,
                    Some(_) => return Received::Closed,
                    None => {}
                }
                match self.shutdown.run_until_cancelled(self.socket.step(true)).await {
                    Some(Some(Message::Text(text))) => {
                        // Each word costs the server what a key does.
                        self.socket.charge(text.split_whitespace().skip(1).count() as u32);
                        return Received::Text(text.as_str().into());
                    }
                    Some(Some(Message::Binary(_))) => return Received::Text(BINARY_FRAME.into()),
                    Some(Some(Message::Pong(payload))) if self.socket.is_piped() && payload == HELD_UP => {
                        return Received::HeldUp;
                    }
                    Some(Some(Message::Pong(_))) => return Received::Pong,
                    Some(_) => {}
                    None => self.socket.end(End::Shutdown),
                }
            }
        })
    }

    fn close(mut self: Box<Self>, reason: Closing) -> BoxFuture<'static, ()> {
        if let (Closing::Draining, Some(lender)) = (reason, self.lender.take()) {
            let _ = lender.send(self.socket);
            return Box::pin(async {});
        }
        match reason {
            Closing::Finished => {}
            Closing::Replaced => self.socket.end(End::Replaced),
            Closing::Draining => self.socket.end(End::Shutdown),
            Closing::Lost => self.socket.end(End::Lost),
        }
        Box::pin(async move { self.socket.finish(&self.shutdown).await })
    }
}
