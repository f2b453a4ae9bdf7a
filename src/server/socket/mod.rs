//! A WebSocket with every limit applied. Messages go in and out; pings, stalls, floods and shutdown end here.

mod end;
mod piped;
mod stage;
mod transport;
mod wire;

use std::future::{poll_fn, ready};
use std::pin::Pin;
use std::time::Duration;

use serde::Serialize;
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Bytes, Message};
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
pub use wire::Wire;

/// Keys are text. A binary frame counts as this word, which is no key.
pub const BINARY_FRAME: &str = "(binary)";
/// Some course bots wait for the server to close; others crash if it closes while they are still sending.
const LINGER: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);
/// How often a socket whose client takes no data reads again, and checks for a stall.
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
    backlog: u32,
    /// The kernel refused some of the backlog.
    behind: bool,
    /// Since when the backlog has been too large for more input to be read.
    stalled_since: Option<Instant>,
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
            stalled_since: None,
            end: None,
            went_away: false,
            has_moved: false,
        }
    }

    /// Queues a message. It leaves when no more input is ready, so keys that came together share one write.
    pub fn send(&mut self, message: &impl Serialize) {
        if let (None, Ok(text)) = (self.end, serde_json::to_string(message)) {
            debug!("sent {text}");
            self.queue(Message::text(text));
        }
    }

    /// Queues a game's last message, unless the server is shutting down: a socket that it closes is no outcome.
    pub fn send_last(&mut self, message: &impl Serialize) {
        if !self.permit.is_shutting_down() {
            self.send(message);
        }
    }

    pub fn queue(&mut self, message: Message) {
        if self.has_moved
            && let Message::Text(text) = &message
        {
            match Stage::after(text) {
                Some(Stage::Waiting) => return,
                stage => self.has_moved = stage.is_none(),
            }
        }
        self.backlog = self.backlog.saturating_add(message.len() as u32 + 2);
        self.wire.queue(message);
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
        // A flood is read from a buffer without ever waiting, and must still let other games run.
        consume_budget().await;
        // A client that takes no replies gets no more keys read, which bounds what is held for it.
        let read = read && self.has_room();
        tokio::select! {
            biased;
            frame = poll_fn(|context| self.wire.poll_next(context)), if read => return self.accept(frame),
            () = ready(()), if self.backlog > 0 => {}
            () = &mut self.timer => {
                self.check_on_peer();
                return None;
            }
        }
        self.flush().await;
        None
    }

    /// Why the socket has ended, if it has.
    pub fn ended(&self) -> Option<End> {
        self.end
    }

    fn accept(&mut self, frame: Result<Message, End>) -> Option<Message> {
        let message = frame.map_err(|reason| self.end(reason)).ok()?;
        let bytes = self.wire.renew(self.allowance.bytes_per_message());
        self.charge(1 + (bytes / (2 * MAX_MESSAGE as u64)) as u32);
        match message {
            Message::Text(_) | Message::Binary(_) if self.end.is_none() => return Some(message),
            Message::Pong(_) => {
                self.unanswered_pings = 0;
                return Some(message);
            }
            // tungstenite queues the pong itself.
            Message::Ping(payload) => self.backlog += payload.len() as u32 + 2,
            Message::Close(frame) => {
                self.went_away = frame.is_some_and(|frame| frame.code == CloseCode::Away);
                self.end(End::Closed);
            }
            _ => {}
        }
        None
    }

    /// Returns when the kernel has the whole backlog, or else after a short wait.
    async fn flush(&mut self) {
        loop {
            tokio::select! {
                biased;
                flushed = poll_fn(|context| self.wire.poll_flush(context)) => {
                    (self.backlog, self.behind, self.stalled_since) = (0, false, None);
                    return flushed.unwrap_or_else(|reason| self.end(reason));
                }
                () = ready(()), if !self.behind => {
                    self.behind = true;
                    let recheck = self.timer.deadline().min(Instant::now() + RECHECK);
                    self.timer.as_mut().reset(recheck);
                }
                () = &mut self.timer => return self.check_on_peer(),
            }
        }
    }

    /// Counts pings and not seconds, so that a client is never blamed for a time when the server itself stood still.
    fn check_on_peer(&mut self) {
        let now = Instant::now();
        // The server that the client is connected to does the checking.
        if self.is_piped() {
            self.next_ping = now + PING_INTERVAL;
            self.stalled_since = None;
        }
        if !self.has_room() && now - *self.stalled_since.get_or_insert(now) >= STALL_TIMEOUT {
            self.end(End::Stalled);
        }
        if self.next_ping <= now && self.unanswered_pings == MAX_UNANSWERED_PINGS {
            self.end(End::Silent);
        } else if self.next_ping <= now {
            (self.next_ping, self.unanswered_pings) = (now + PING_INTERVAL, self.unanswered_pings + 1);
            self.queue(Message::Ping(Bytes::new()));
        }
        self.timer.as_mut().reset(if self.behind { self.next_ping.min(now + RECHECK) } else { self.next_ping });
    }

    /// Closes with the code for whatever ended the socket, or else 1000.
    pub async fn close(&mut self) {
        let reason = self.end.unwrap_or(End::Finished);
        debug!("closing: {reason}");
        let stream = match &mut self.wire {
            Wire::Web(stream) => stream,
            Wire::Piped(client) => return client.close(reason),
        };
        metrics::CLOSES.with_label_values(&[reason.label()]).inc();
        let frame = reason.close_frame();
        let _ = timeout(RECHECK, transport::write_last(stream, frame.clone())).await;
        self.permit.close_frame_sent();
        if frame.is_some() {
            // Closing over unread input would reset the connection, and the client might lose the close code.
            let _ = timeout(CLOSE_TIMEOUT, transport::drain_until_closed(stream.get_mut())).await;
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
