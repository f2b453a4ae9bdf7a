//! A WebSocket with every limit applied. Messages go in and out; pings, stalls, floods and shutdown end here.

use std::future::poll_fn;
use std::io::ErrorKind;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde::Serialize;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tracing::debug;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Bytes, Error, Message, Utf8Bytes};

use super::limits::{Allowance, MAX_MESSAGE, PING_INTERVAL, PONG_TIMEOUT, STALL_TIMEOUT};
use super::seats::Seat;
use super::wire::{Polled, Wire};
use crate::protocol::GameId;

const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

/// Why a socket ended.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum End {
    #[error("the client closed the socket")]
    Closed,
    #[error("the connection was lost")]
    Lost,
    #[error("the client takes no data")]
    Stalled,
    #[error("the client answers no ping")]
    Silent,
    #[error("a message was over 1 KiB")]
    TooLong,
    #[error("text was not UTF-8")]
    NotUtf8,
    #[error("a frame was malformed")]
    Malformed,
    #[error("too many messages")]
    Flood,
    #[error("the server is shutting down")]
    Shutdown,
}

impl End {
    /// What to tell the client, if it can still be told.
    fn code(self) -> Option<CloseCode> {
        match self {
            End::Closed | End::Lost | End::Stalled | End::Silent => None,
            End::TooLong => Some(CloseCode::Size),
            End::NotUtf8 => Some(CloseCode::Invalid),
            End::Malformed => Some(CloseCode::Protocol),
            End::Flood => Some(CloseCode::Policy),
            End::Shutdown => Some(CloseCode::Away),
        }
    }
}

impl From<Error> for End {
    fn from(error: Error) -> End {
        use tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;
        match error {
            Error::Capacity(_) => End::TooLong,
            Error::Utf8(_) => End::NotUtf8,
            Error::Protocol(cause) if cause != ResetWithoutClosingHandshake => End::Malformed,
            _ => End::Lost,
        }
    }
}

/// Must be polled by one task only.
pub struct Socket {
    /// Names this socket's game, or its watcher, in the log.
    id: GameId,
    wire: Wire,
    frames: WebSocketContext,
    seat: Seat,
    allowance: Allowance,
    /// Rings for the next ping, or sooner for a stall.
    alarm: Pin<Box<Sleep>>,
    last_pong: Instant,
    /// Since when the kernel has taken none of the data that waits.
    stalled_since: Option<Instant>,
    /// Whether the present turn of reading has brought a message.
    heard: bool,
    started: bool,
    end: Option<End>,
}

impl Socket {
    /// `unread` is whatever arrived behind the request's head.
    pub fn new(tcp: TcpStream, unread: Vec<u8>, seat: Seat, allowance: Allowance) -> Socket {
        let config = WebSocketConfig::default()
            .read_buffer_size(256)
            .write_buffer_size(1024)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        Socket {
            id: GameId::random(),
            wire: Wire::new(tcp),
            frames: WebSocketContext::from_partially_read(unread, Role::Server, Some(config)),
            seat,
            allowance,
            alarm: Box::pin(sleep(PING_INTERVAL)),
            last_pong: Instant::now(),
            stalled_since: None,
            heard: false,
            started: false,
            end: None,
        }
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    /// Queues a message. It leaves when no more input is ready, so keys that came together share one write.
    pub fn send(&mut self, message: &impl Serialize) {
        // In a shutdown, one player's closing socket must not reach another as an event.
        if self.end.is_some() || self.seat.is_closing() {
            return;
        }
        if let Ok(text) = serde_json::to_string(message) {
            debug!(game = %self.id, "sent {text}");
            self.queue(Message::text(text));
        }
    }

    fn queue(&mut self, message: Message) {
        if self.frames.write(&mut Polled(&mut self.wire, &mut Context::from_waker(Waker::noop())), message).is_err() {
            self.flush_now();
        }
    }

    /// Writes what the kernel will take. Whatever goes wrong goes wrong again at the next poll, with the task's waker.
    pub fn flush_now(&mut self) {
        let _ = self.flush(&mut Context::from_waker(Waker::noop()));
    }

    /// Whether the kernel has refused some of what is queued.
    pub fn is_behind(&self) -> bool {
        self.stalled_since.is_some()
    }

    /// The next text or binary message, or `None` once the socket has ended. Also writes what is queued.
    pub fn poll_message(&mut self, cx: &mut Context<'_>) -> Poll<Option<Message>> {
        if self.end.is_none() {
            match self.serve(cx) {
                Ok(message) => return message.map(Some),
                Err(end) => {
                    debug!(game = %self.id, "closing: {end}");
                    self.end = Some(end);
                }
            }
        }
        Poll::Ready(None)
    }

    fn serve(&mut self, cx: &mut Context<'_>) -> Result<Poll<Message>, End> {
        if !std::mem::replace(&mut self.started, true) {
            self.seat.wake_on_closing(cx.waker());
        }
        if self.seat.is_closing() {
            return Err(End::Shutdown);
        }
        if self.stalled_since.is_some() {
            self.flush(cx)?;
        }
        // A client that takes no replies gets no keys read, which bounds what is held for it.
        if self.stalled_since.is_none() {
            if let Some(message) = self.read(cx)? {
                return Ok(Poll::Ready(message));
            }
            self.flush(cx)?;
            let heard = std::mem::take(&mut self.heard);
            if self.wire.end_turn() {
                // Endless empty fragments never add up to a message, and must not be free.
                if !heard {
                    self.spend()?;
                }
                // Other games, and this one's clock, go before the rest of a flood.
                let _ = pin!(tokio::task::yield_now()).poll(cx);
            }
        }
        while self.alarm.as_mut().poll(cx).is_ready() {
            self.check_on_peer(cx)?;
        }
        Ok(Poll::Pending)
    }

    fn read(&mut self, cx: &mut Context<'_>) -> Result<Option<Message>, End> {
        while let Some(message) = unless_blocked(self.frames.read(&mut Polled(&mut self.wire, cx)))? {
            self.heard = true;
            self.spend()?;
            match message {
                Message::Text(_) | Message::Binary(_) => return Ok(Some(message)),
                Message::Pong(_) => self.last_pong = Instant::now(),
                Message::Close(_) => return Err(End::Closed),
                Message::Ping(_) | Message::Frame(_) => {}
            }
        }
        Ok(None)
    }

    fn spend(&mut self) -> Result<(), End> {
        if self.allowance.spend(1) { Ok(()) } else { Err(End::Flood) }
    }

    fn flush(&mut self, cx: &mut Context<'_>) -> Result<(), End> {
        let flushed = unless_blocked(self.frames.flush(&mut Polled(&mut self.wire, cx)))?.is_some();
        let progressed = std::mem::take(&mut self.wire.progressed);
        if flushed {
            self.stalled_since = None;
        } else if progressed || self.stalled_since.is_none() {
            let now = Instant::now();
            self.stalled_since = Some(now);
            let ring = self.alarm.deadline().min(now + STALL_TIMEOUT);
            self.alarm.as_mut().reset(ring);
        }
        Ok(())
    }

    fn check_on_peer(&mut self, cx: &mut Context<'_>) -> Result<(), End> {
        let now = Instant::now();
        let mut ring = now + PING_INTERVAL;
        let stall = self.stalled_since.map(|since| (since + STALL_TIMEOUT, End::Stalled));
        for (deadline, end) in stall.into_iter().chain([(self.last_pong + PONG_TIMEOUT, End::Silent)]) {
            if deadline <= now {
                return Err(end);
            }
            ring = ring.min(deadline);
        }
        self.alarm.as_mut().reset(ring);
        self.queue(Message::Ping(Bytes::new()));
        // Reading must resume if this very flush ends a stall.
        cx.waker().wake_by_ref();
        self.flush(cx)
    }

    /// Closes with the code for whatever ended the socket, or else 1000.
    pub async fn close(&mut self) {
        let frame = match self.end.map(|end| (end, end.code())) {
            None => CloseFrame { code: CloseCode::Normal, reason: Utf8Bytes::default() },
            Some((end, Some(code))) => CloseFrame { code, reason: end.to_string().into() },
            // Last replies may be queued, and so is the echo of a client's own close.
            Some((_, None)) => return self.flush_now(),
        };
        self.queue(Message::Close(Some(frame)));
        let _ = timeout(CLOSE_TIMEOUT, self.see_off()).await;
    }

    /// Discards input until the client hangs up: closing over unread data resets the connection and loses the code.
    async fn see_off(&mut self) {
        poll_fn(|cx| {
            while self.wire.tcp.poll_read_ready(cx).is_ready() {
                match self.wire.tcp.try_read(&mut [0; 4096]) {
                    Ok(1..) => {}
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    _ => break,
                }
            }
            match unless_blocked(self.frames.flush(&mut Polled(&mut self.wire, cx))) {
                Ok(None) => Poll::Pending,
                _ => Poll::Ready(()),
            }
        })
        .await;
        let _ = self.wire.tcp.shutdown().await;
        let _ = tokio::io::copy(&mut self.wire.tcp, &mut tokio::io::sink()).await;
    }
}

fn unless_blocked<T>(result: Result<T, Error>) -> Result<Option<T>, End> {
    match result {
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        other => Ok(Some(other?)),
    }
}
