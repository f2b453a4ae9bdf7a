//! Passes frames between a client's socket and its home. The socket keeps its own limits.

use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_util::sync::CancellationToken;

use super::remote::{ABORTED, Home};
use crate::lobby::Lobby;
use crate::protocol::Client;
use crate::server::socket::{End, PONG_TIMEOUT, Socket, Stage, ToEdge, ToHome};

/// A page gives up a socket that is silent for 2 s before a game, or for 5 s in a lobby, and would so lose its place.
/// After these times the edge therefore says what the home would, to show that the socket is alive.
const WAITING_FILLER: (Duration, &str) = (Duration::from_millis(1500), r#"{"ack":0,"at":0,"clock":0}"#);
const LOBBY_FILLER: (Duration, &str) = (Duration::from_secs(3), "{}");

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Player {
        is_page: bool,
    },
    /// A solo game may outlive the pipe and even the home, so its client is left to try again.
    Rejoin,
    Lobby,
}

impl Kind {
    pub fn player(client: &Client) -> Kind {
        Kind::Player { is_page: matches!(client, Client::Timed { engine: Some(_) }) }
    }
}

pub struct Edge {
    home: Home,
    kind: Kind,
    pub stage: Stage,
    pong_due: Option<Instant>,
    filler_due: Option<(Instant, &'static str)>,
}

impl Edge {
    pub fn new(home: Home, kind: Kind) -> Edge {
        let stage = if matches!(kind, Kind::Player { .. }) { Stage::Waiting } else { Stage::Playing };
        let mut edge = Edge { home, kind, stage, pong_due: None, filler_due: None };
        edge.put_off_filler();
        edge
    }

    /// Returns when either side has ended, with the reason.
    pub async fn run(&mut self, socket: &mut Socket, lobby: &Lobby, shutdown: &CancellationToken) -> End {
        let _counted = (self.kind != Kind::Lobby).then(|| lobby.runner.count_player());
        shutdown.run_until_cancelled(self.pass_frames(socket, lobby)).await.unwrap_or(End::Shutdown)
    }

    async fn pass_frames(&mut self, socket: &mut Socket, lobby: &Lobby) -> End {
        loop {
            if let Some(reason) = socket.ended() {
                return reason;
            }
            let is_full = self.home.pipe.is_full();
            let has_no_game = matches!(self.stage, Stage::Waiting | Stage::Over);
            let filler_due = self.filler_due.filter(|_| !socket.is_behind());
            tokio::select! {
                biased;
                item = self.home.pipe.receive(), if socket.has_room() => match item {
                    Some(ToEdge::Accepted) => {}
                    Some(ToEdge::Text(text)) => self.show(text, socket),
                    Some(ToEdge::Ping) => {
                        socket.ping();
                        self.pong_due.get_or_insert(Instant::now() + PONG_TIMEOUT);
                    }
                    Some(ToEdge::End(reason)) => return reason,
                    Some(ToEdge::Response { .. }) | None => return End::CutOff,
                },
                message = socket.step(!is_full) => match message {
                    Some(Message::Text(text)) => self.home.pipe.send(&ToHome::Text(text.as_str().into())),
                    Some(Message::Pong(_)) => self.judge_ping(ToHome::Pong),
                    Some(_) => self.home.pipe.send(&ToHome::Binary),
                    None => {}
                },
                () = self.home.pipe.room(), if is_full => {}
                Some(()) = OptionFuture::from(self.pong_due.map(sleep_until)) => self.judge_ping(ToHome::NoPong),
                Some(()) = OptionFuture::from(filler_due.map(|(due, _)| sleep_until(due))) => {
                    filler_due.into_iter().for_each(|(_, text)| self.show(text.into(), socket));
                }
                () = lobby.runner.draining(), if has_no_game => {
                    return if self.stage == Stage::Over { End::Finished } else { End::Shutdown };
                }
            }
        }
    }

    fn show(&mut self, text: String, socket: &mut Socket) {
        // A match ends with its pipe, however its player came in.
        if self.kind == Kind::Rejoin && text.starts_with(r#"{"other":"#) {
            self.kind = Kind::Player { is_page: false };
        }
        if self.kind != Kind::Lobby && self.stage != Stage::Over {
            self.stage = Stage::after(&text).unwrap_or(self.stage);
        }
        socket.send_text(&text);
        self.put_off_filler();
    }

    fn put_off_filler(&mut self) {
        let filler = match (self.kind, self.stage) {
            (Kind::Lobby, _) => Some(LOBBY_FILLER),
            (Kind::Player { is_page: true }, Stage::Waiting | Stage::Countdown) => Some(WAITING_FILLER),
            _ => None,
        };
        self.filler_due = filler.map(|(silence, text)| (Instant::now() + silence, text));
    }

    fn judge_ping(&mut self, verdict: ToHome) {
        self.pong_due = None;
        self.home.pipe.send(&verdict);
    }

    /// Ends both sides, for the reason that [`Edge::run`] gave.
    pub async fn close(mut self, reason: End, socket: &mut Socket, shutdown: &CancellationToken) {
        self.home.last_item = if socket.went_away { ToHome::WentAway } else { ToHome::End(reason) };
        drop(self.home);
        match (reason, self.kind, self.stage) {
            (End::CutOff, _, Stage::Over) => {}
            (End::CutOff, Kind::Player { .. }, _) => socket.send_text(ABORTED),
            // The home has waited for the client to close first.
            (End::Finished, ..) => return socket.close().await,
            _ => socket.end(reason),
        }
        socket.finish(shutdown).await;
    }
}
