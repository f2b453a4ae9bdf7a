//! A WebSocket with every limit applied. Messages go in and out; pings, stalls, floods and shutdown end here.

mod end;
mod piped;
mod stage;
mod web;
mod wire;

use std::pin::Pin;
use std::time::Duration;

use serde::Serialize;
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_util::sync::CancellationToken;
use tracing::debug;

use super::connections::ConnectionPermit;
use super::limits::{Allowance, MAX_BACKLOG, MAX_MESSAGE, MAX_UNANSWERED_PINGS, PING_INTERVAL, STALL_TIMEOUT};
use crate::game::Player;
use crate::lobby::ignore_keys;
use crate::metrics;
use crate::protocol::{Event, FromPlayer, ToPlayer};
pub use end::End;
pub use piped::{HELD_UP, PONG_TIMEOUT, PipedClient, ToEdge, ToHome};
pub use stage::Stage;
pub use web::WebClient;
pub use wire::Wire;

/// Keys are text. A binary frame counts as this word, which is no key.
pub const BINARY_FRAME: &str = "(binary)";
/// Some course bots wait for the server to close; others crash if it closes while they are still sending.
const LINGER: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);
/// How often a socket whose client takes no data checks for a stall.
const RECHECK: Duration = Duration::from_millis(500);

pub struct Socket {
    wire: Wire,
    pub permit: ConnectionPermit,
    allowance: Allowance,
    /// Fires at `next_ping`, or sooner while the client is behind.
    timer: Pin<Box<Sleep>>,
    next_ping: Instant,
    unanswered_pings: u8,
    /// The bytes queued since the kernel last had all of them.
    backlog: u16,
    /// The kernel refused some of the backlog.
    behind: bool,
    /// How many checks have found the backlog too large for more input to be read.
    stalled_checks: u8,
    end: Option<End>,
    /// The client closed with code 1001, as a browser does when it leaves a page.
    pub went_away: bool,
    /// The player has been told to wait, and has since moved to another server, which must not say so again.
    pub has_moved: bool,
}

impl Socket {
    pub fn new(wire: Wire, permit: ConnectionPermit, allowance: Allowance) -> Socket {
        let timer = Box::pin(sleep(PING_INTERVAL));
        Socket {
            wire,
            permit,
            allowance,
            next_ping: timer.deadline(),
            timer,
            unanswered_pings: 0,
            backlog: 0,
            behind: false,
            stalled_checks: 0,
            end: None,
            went_away: false,
            has_moved: false,
        }
    }

    /// Queues a message. It leaves when no more input is ready, so keys that came together share one write.
    pub fn send(&mut self, message: &impl Serialize) {
        if let (None, Ok(text)) = (self.end, serde_json::to_string(message)) {
            debug!("sent {text}");
            self.send_text(&text);
        }
    }

    /// Queues a game's last message, unless the server is shutting down: a socket that it closes is no outcome.
    pub fn send_last(&mut self, message: &impl Serialize) {
        if !self.permit.is_shutting_down() {
            self.send(message);
        }
    }

    pub fn send_text(&mut self, text: &str) {
        if self.has_moved {
            match Stage::after(text) {
                Some(Stage::Waiting) => return,
                stage => self.has_moved = stage.is_none(),
            }
        }
        self.add_to_backlog(text.len());
        self.wire.send_text(text);
    }

    pub fn ping(&mut self) {
        self.add_to_backlog(0);
        self.wire.ping();
    }

    fn add_to_backlog(&mut self, payload: usize) {
        self.backlog = self.backlog.saturating_add((payload + 2).try_into().unwrap_or(u16::MAX));
    }

    /// Whether the client is connected to another server.
    pub fn is_piped(&self) -> bool {
        matches!(self.wire, Wire::Piped(_))
    }

    pub fn has_room(&self) -> bool {
        self.backlog < MAX_BACKLOG
    }

    pub fn is_behind(&self) -> bool {
        self.behind || !self.has_room()
    }

    /// Charges a request that costs the server as much as `count` more keys.
    pub fn charge(&mut self, count: u32) {
        if !self.allowance.spend(count) {
            self.end(End::Flood);
        }
    }

    /// The first reason that is given stands.
    pub fn end(&mut self, reason: End) {
        self.end.get_or_insert(reason);
    }

    /// Reads or writes once, and returns the text, binary message or pong if that brought one. Cancel safe.
    pub async fn step(&mut self, read: bool) -> Option<Message> {
        // A client that takes no replies gets no more keys read, which bounds what is held for it.
        let read = read && self.has_room();
        let reason = loop {
            // A flood is read without ever waiting, and must still let other games run.
            consume_budget().await;
            match if read { self.wire.try_read() } else { Ok(None) } {
                Ok(Some(message)) => return self.accept(message),
                Ok(None) if self.backlog > 0 && self.flush() => return None,
                Ok(None) => {}
                Err(reason) => break reason,
            }
            tokio::select! {
                biased;
                ready = self.wire.ready(read, self.behind) => if let Err(reason) = ready {
                    break reason;
                },
                () = &mut self.timer => {
                    self.check_on_peer();
                    return None;
                }
            }
        };
        self.end(reason);
        None
    }

    /// Why the socket has ended, if it has.
    pub fn ended(&self) -> Option<End> {
        self.end
    }

    fn accept(&mut self, message: Message) -> Option<Message> {
        let bytes = self.wire.renew(self.allowance.bytes_per_message());
        self.charge(1 + bytes / (2 * MAX_MESSAGE as u32));
        match message {
            Message::Text(_) | Message::Binary(_) if self.end.is_none() => return Some(message),
            Message::Pong(_) => {
                self.unanswered_pings = 0;
                return Some(message);
            }
            // tungstenite queues the pong itself.
            Message::Ping(payload) => self.add_to_backlog(payload.len()),
            Message::Close(frame) => {
                self.went_away = frame.is_some_and(|frame| frame.code == CloseCode::Away);
                self.end(End::Closed);
            }
            _ => {}
        }
        None
    }

    /// Gives the kernel what it will take of the backlog. False if the client was behind, and still is.
    fn flush(&mut self) -> bool {
        match self.wire.try_flush() {
            Ok(true) => {
                self.backlog = 0;
                self.behind = false;
                self.stalled_checks = 0;
            }
            Ok(false) if self.behind => return false,
            Ok(false) => {
                self.behind = true;
                let recheck = self.timer.deadline().min(Instant::now() + RECHECK);
                self.timer.as_mut().reset(recheck);
            }
            Err(reason) => self.end(reason),
        }
        true
    }

    /// Counts checks and pings, and not seconds, so that a client is never blamed for a time when the server itself stood still.
    fn check_on_peer(&mut self) {
        let now = Instant::now();
        // The server that the client is connected to does the checking.
        if self.is_piped() {
            self.next_ping = now + PING_INTERVAL;
            self.stalled_checks = 0;
        }
        if !self.has_room() {
            if RECHECK * self.stalled_checks.into() >= STALL_TIMEOUT {
                self.end(End::Stalled);
            }
            self.stalled_checks = self.stalled_checks.saturating_add(1);
        }
        if self.next_ping <= now && self.unanswered_pings == MAX_UNANSWERED_PINGS {
            self.end(End::Silent);
        } else if self.next_ping <= now {
            self.next_ping = now + PING_INTERVAL;
            self.unanswered_pings += 1;
            self.ping();
        }
        self.timer.as_mut().reset(if self.behind { self.next_ping.min(now + RECHECK) } else { self.next_ping });
    }

    /// Closes with the code for whatever ended the socket, or else 1000.
    pub async fn close(&mut self) {
        let reason = self.end.unwrap_or(End::Finished);
        debug!("closing: {reason}");
        let client = match &mut self.wire {
            Wire::Web(client) => client,
            Wire::Piped(client) => return client.close(reason),
        };
        metrics::CLOSES.with_label_values(&[reason.label()]).inc();
        let frame = reason.close_frame();
        let _ = timeout(RECHECK, client.write_last(frame.clone())).await;
        self.permit.close_frame_sent();
        if frame.is_some() {
            // Closing over unread input would reset the connection, and the client might lose the close code.
            let _ = timeout(CLOSE_TIMEOUT, client.drain_until_closed()).await;
        }
    }

    /// Closes a player's socket, once the client has had time to do so first.
    pub async fn finish(&mut self, shutdown: &CancellationToken) {
        if shutdown.run_until_cancelled(timeout(LINGER, ignore_keys(self))).await.is_none() {
            self.end(End::Shutdown);
        }
        self.close().await;
    }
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

    fn parting(&self) -> Event {
        if self.end == Some(End::CutOff) { Event::Aborted } else { Event::Left }
    }
}
