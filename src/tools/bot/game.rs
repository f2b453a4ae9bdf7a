//! A game on a server, as its player's socket shows it.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use crate::bots::Pilot;
use crate::engine::Key;
use crate::protocol::{Update, quoted};
use crate::rules::Move;
use crate::tools::failure::Failure;
use crate::tools::socket::Socket;

/// Longer than a server of ours leaves between its pings.
const SILENCE: Duration = Duration::from_secs(90);
/// How long keys may take to show in a game that has no `sync`, before they count as ignored.
const REPLY_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Played {
    pub last_message: String,
    pub pieces: u64,
}

/// Why the bot plays no further.
pub enum Stop {
    Over,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        Stop::Failed(failure)
    }
}

fn cut_short(cause: impl std::fmt::Display) -> Stop {
    Stop::Failed(format!("the game was cut short: {cause}").into())
}

pub struct RemoteGame {
    socket: Socket,
    pub pilot: Pilot,
    last_piece: Option<u64>,
    /// A plain `/ws` has none, and so no `sync`.
    has_extras: bool,
    awaits_sync: bool,
    last_message: Utf8Bytes,
}

impl RemoteGame {
    pub fn new(socket: Socket, last_piece: Option<u64>, period: Duration) -> RemoteGame {
        let pilot = Pilot::new(Instant::now().into(), period);
        RemoteGame { socket, pilot, last_piece, has_extras: false, awaits_sync: false, last_message: "".into() }
    }

    /// Takes in one message. Cancel safe.
    pub async fn read(&mut self) -> Result<(), Stop> {
        let text = match timeout(SILENCE, self.socket.next()).await {
            Ok(Some(Ok(Message::Text(text)))) => text,
            Ok(Some(Ok(Message::Close(Some(frame))))) => {
                return Err(cut_short(format!("the server closed with {} {}", frame.code, quoted(&frame.reason))));
            }
            Ok(Some(Ok(_))) => return Ok(()),
            Ok(Some(Err(error))) => return Err(cut_short(error)),
            Ok(None) => return Err(cut_short("the server closed the socket")),
            Err(_) => return Err(cut_short(format!("the server said nothing for {} s", SILENCE.as_secs()))),
        };
        let not_a_message = |_| cut_short(format!("the server sent {}, which is no message of a game", quoted(&text)));
        let update: Update = serde_json::from_str(&text).map_err(not_a_message)?;
        if update == Update::default() {
            self.awaits_sync &= !serde_json::from_str::<Value>(&text).is_ok_and(|message| message["sync"].is_u64());
            return Ok(());
        }
        self.has_extras |= update.id.is_some();
        self.pilot.see(&update, Instant::now().into());
        self.last_message = text;
        if update.event.is_some() || self.last_piece == Some(self.pilot.locks) { Err(Stop::Over) } else { Ok(()) }
    }

    pub async fn read_during<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Stop> {
        let mut work = std::pin::pin!(work);
        loop {
            tokio::select! {
                biased;
                done = &mut work => return Ok(done),
                read = self.read() => read?,
            }
        }
    }

    /// Sends the plan's first keys in one write, and reads until they are done.
    pub async fn press(&mut self, keys: &[Move]) -> Result<(), Stop> {
        let (locks, left_after) = (self.pilot.locks, self.pilot.keys().count() - keys.len());
        self.awaits_sync = self.has_extras;
        let words = keys.iter().map(|&key| Key::Move(key).name()).chain(self.has_extras.then_some("sync"));
        // After a failed write, reading finds the game's last message or the reason for the close.
        for word in words {
            let _ = self.socket.feed(Message::Text(Utf8Bytes::from_static(word))).await;
        }
        let _ = self.socket.flush().await;
        while self.awaits_sync {
            self.read().await?;
        }
        let deadline = Instant::now() + REPLY_TIMEOUT;
        while !self.has_extras && self.pilot.locks == locks && self.pilot.keys().count() > left_after {
            let Ok(read) = timeout_at(deadline, self.read()).await else { break };
            read?;
        }
        Ok(())
    }

    pub async fn leave(mut self) -> Played {
        let _ = timeout(REPLY_TIMEOUT, self.socket.close(None)).await;
        Played { last_message: self.last_message.to_string(), pieces: self.pilot.locks }
    }
}
