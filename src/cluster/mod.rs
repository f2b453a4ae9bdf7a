//! Lets servers share their rooms, parties and games. It is the only code that knows NATS.
//!
//! Each room, party and game runs whole on its home server. The [`Directory`] finds that server, and a [`Pipe`] carries a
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

use std::error::Error;
use std::sync::Arc;

use tokio::sync::{Mutex, mpsc};

use crate::lobby::Lobby;
pub use address::Address;
use broker::Broker;
pub use broker::Status;
use directory::{Directory, Opening};
pub use directory::{Forwarded, Sought, Unsure};
pub use message::ServerId;
use node::Node;
pub use pipe::Pipe;
use pipe::Pipes;

/// The broker's client logs every retry, so it is quiet unless RUST_LOG names it.
pub const LOG_FILTER: &str = "async_nats=off";

pub struct Cluster {
    pub directory: Arc<Directory>,
    broker: Arc<Broker>,
    requests: Mutex<mpsc::Receiver<(Forwarded, Pipe)>>,
}

impl Cluster {
    /// Does not wait for the broker.
    pub async fn join(address: Address, lobby: Arc<Lobby>) -> Result<Cluster, Box<dyn Error>> {
        let (broker, incoming) = Broker::connect(address).await?;
        let (pipes, due) = Pipes::new();
        let (requests, requested) = mpsc::channel(1);
        let arrivals = lobby.rooms.arrivals();
        let directory = Arc::new(Directory::new(broker.clone(), pipes, lobby));
        tokio::spawn(node::send_segments(broker.clone(), due));
        tokio::spawn(Node { broker: broker.clone(), directory: directory.clone(), requests }.run(incoming, arrivals));
        Ok(Cluster { directory, broker, requests: Mutex::new(requested) })
    }

    pub fn status(&self) -> Status {
        self.broker.status()
    }

    /// How many other servers of this version have sent a message lately, and have not said goodbye.
    pub fn peers(&self) -> usize {
        self.directory.presence.alive().len()
    }

    /// The other end comes out of [`Cluster::next_request`] on `home`.
    pub fn forward(&self, home: ServerId, request: Forwarded) -> Pipe {
        self.directory.pipes.open(home, &Opening::Request(request))
    }

    pub async fn next_request(&self) -> Option<(Forwarded, Pipe)> {
        self.requests.lock().await.recv().await
    }

    /// Stops sending at once, so that the sockets about to close are not reported as players who left. The future
    /// sends the goodbye.
    pub fn leave(&self) -> impl Future<Output = ()> {
        self.broker.leave()
    }
}
