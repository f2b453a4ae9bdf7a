//! A WebSocket with every limit applied. Messages go in and out; pings, stalls, floods and shutdown end here.

mod end;
mod transport;

use std::future::ready;
use std::pin::Pin;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};
use tracing::debug;

use super::connections::ConnectionPermit;
use super::limits::{
    Allowance, MAX_BACKLOG, MAX_MESSAGE, MAX_UNANSWERED_PINGS, MAX_UNSENT, PING_INTERVAL, STALL_TIMEOUT,
};
use crate::metrics;
pub use end::End;
use transport::Transport;

const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);
/// How often a socket whose client takes no data reads again, and checks for a stall.
const RECHECK: Duration = Duration::from_millis(500);

pub struct Socket {
    stream: WebSocketStream<Transport>,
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
}

impl Socket {
    /// `early` is whatever arrived behind the request's head.
    pub async fn new(tcp: TcpStream, early: &[u8], permit: ConnectionPermit, allowance: Allowance) -> Socket {
        // The default buffers, of 128 KiB each, would be 100 times the rest of a game.
        let config = WebSocketConfig::default()
            .read_buffer_size(128)
            .write_buffer_size(1024)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        let transport = transport::new(tcp, early, allowance.bytes_per_message());
        let timer = Box::pin(sleep(PING_INTERVAL));
        Socket {
            stream: WebSocketStream::from_raw_socket(transport, Role::Server, Some(config)).await,
            permit,
            allowance,
            next_ping: timer.deadline(),
            timer,
            unanswered_pings: 0,
            backlog: 0,
            behind: false,
            stalled_since: None,
            end: None,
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
        self.backlog = self.backlog.saturating_add(message.len() as u32 + 2);
        // tungstenite buffers what the kernel refuses, so this need not wait. An error comes again at the flush.
        let _ = self.stream.start_send_unpin(message);
    }

    pub fn is_behind(&self) -> bool {
        self.behind || self.backlog >= MAX_BACKLOG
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
        let read = read && self.backlog < MAX_BACKLOG;
        tokio::select! {
            biased;
            frame = self.stream.next(), if read => return self.accept(frame),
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

    fn accept(&mut self, frame: Option<Result<Message, Error>>) -> Option<Message> {
        let message = match frame {
            Some(Ok(message)) => message,
            // Endless empty fragments never add up to a message.
            _ if transport::is_exhausted(self.stream.get_ref()) => return self.fail(End::Flood),
            Some(Err(error)) => return self.fail(error.into()),
            None => return self.fail(End::Lost),
        };
        let bytes = transport::renew(self.stream.get_mut(), self.allowance.bytes_per_message());
        self.charge(1 + (bytes / (2 * MAX_MESSAGE as u64)) as u32);
        match message {
            Message::Text(_) | Message::Binary(_) if self.end.is_none() => return Some(message),
            Message::Pong(_) => {
                self.unanswered_pings = 0;
                return Some(message);
            }
            // tungstenite queues the pong itself.
            Message::Ping(payload) => self.backlog += payload.len() as u32 + 2,
            Message::Close(_) => self.end(End::Closed),
            _ => {}
        }
        None
    }

    fn fail(&mut self, reason: End) -> Option<Message> {
        self.end(reason);
        None
    }

    /// Returns when the kernel has the whole backlog, or else after a short wait.
    async fn flush(&mut self) {
        loop {
            tokio::select! {
                biased;
                flushed = self.stream.flush() => {
                    (self.backlog, self.behind, self.stalled_since) = (0, false, None);
                    return flushed.unwrap_or_else(|error| self.end(error.into()));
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
        if self.backlog >= MAX_BACKLOG && now - *self.stalled_since.get_or_insert(now) >= STALL_TIMEOUT {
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
        metrics::CLOSES.with_label_values(&[reason.label()]).inc();
        // Last replies may be queued, and so is the echo of a client's own close.
        transport::lift_unsent_limit(self.stream.get_ref());
        let frame = reason.close_frame();
        let _ = timeout(RECHECK, self.write_last(frame.clone())).await;
        self.permit.close_frame_sent();
        if frame.is_some() {
            // Closing over unread input would reset the connection, and the client might lose the close code.
            let _ = self.stream.get_mut().shutdown().await;
            let _ = timeout(CLOSE_TIMEOUT, transport::drain_until_closed(self.stream.get_mut())).await;
        }
    }

    async fn write_last(&mut self, frame: Option<CloseFrame>) -> Result<(), Error> {
        self.stream.flush().await?;
        if frame.is_some() {
            // tungstenite would send nothing once its input has ended, as it does at the limit on bytes.
            let mut bytes = Vec::new();
            Frame::close(frame).format(&mut bytes)?;
            self.stream.get_mut().write_all(&bytes).await?;
        }
        Ok(())
    }
}
