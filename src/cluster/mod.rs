//! Lets servers share their rooms, parties and games. It is the only code that knows NATS.
//!
//! Each room, party and game runs whole on its home server. The directory finds that server, and a [`Pipe`] carries a
//! socket's frames to it. No server is a leader.

mod address;
mod broker;
mod connection;
mod directory;
mod message;
mod node;
mod pipe;
mod presence;
mod skipped;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::lobby::Lobby;
pub use address::Address;
use broker::Broker;
pub use broker::Status;
pub use directory::Unsure;
pub use message::{Forwarded, ServerId, Sought};
use message::{Games, Opening};
pub use pipe::Pipe;
use pipe::Pipes;
use presence::Presence;

/// The broker's client logs every retry, so it is quiet unless RUST_LOG names it.
pub const LOG_FILTER: &str = "async_nats=off";

pub struct Cluster {
    pub broker: Arc<Broker>,
    presence: Presence,
    is_closed: bool,
    closed_peers: Presence,
    pipes: Pipes,
    lobby: Arc<Lobby>,
    connected_at: Mutex<Instant>,
    lists: tokio::sync::Mutex<Lists>,
    /// Where each room's player was sent since the last heartbeat. One who is refused there so tries once a second.
    moves: Mutex<HashMap<String, ServerId>>,
    requests: mpsc::Sender<(Forwarded, Pipe)>,
    requested: tokio::sync::Mutex<mpsc::Receiver<(Forwarded, Pipe)>>,
}

struct Lists {
    asked_at: Instant,
    /// A list is used again if its server misses a round.
    latest: HashMap<ServerId, Games>,
}

impl Cluster {
    /// How many other servers of this version have sent a message lately, and have not said goodbye.
    pub fn peers(&self) -> usize {
        self.presence.alive().len()
    }

    pub fn has_closed_peer(&self) -> bool {
        !self.closed_peers.alive().is_empty()
    }

    /// The other end comes out of [`Cluster::next_request`] on `home`.
    pub fn forward(&self, home: ServerId, request: Forwarded) -> Pipe {
        self.pipes.open(home, &Opening::Request(request))
    }

    pub async fn next_request(&self) -> Option<(Forwarded, Pipe)> {
        self.requested.lock().await.recv().await
    }
}
