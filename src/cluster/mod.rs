//! Lets servers share their rooms and games. It is the only code that knows NATS. No server is a leader.

mod address;
mod broker;
mod connection;
mod lists;
mod message;
mod node;
mod oversize;
mod pairing;
mod peers;
mod relay;
mod remote_games;
mod shared_games;
mod skipped;

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use crate::game::StateReceiver;
use crate::lobby::registry::Registry;
use crate::lobby::rooms::Rooms;
use crate::protocol::GameId;
pub use address::Address;
use broker::Broker;
pub use broker::Status;
use message::Games;
use node::{Node, Request};
use peers::Peers;

/// The broker's client logs every retry, so it is quiet unless RUST_LOG names it.
pub const LOG_FILTER: &str = "async_nats=off";
/// How often a message that may have been lost is sent again.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// A server that is silent for this long counts as lost: 10 s of outage, plus the gap between two of its reports.
const PEER_TIMEOUT: Duration = Duration::from_millis(10_500);
/// The least time between two states of one game, so that a flood of keys is not a flood on the broker.
const MIN_STATE_INTERVAL: Duration = Duration::from_millis(10);

pub struct Cluster {
    broker: Arc<Broker>,
    requests: mpsc::Sender<Request>,
    peer_count: Arc<AtomicUsize>,
}

impl Cluster {
    /// Does not wait for the broker.
    pub async fn join(address: Address, registry: Arc<Registry>, rooms: Arc<Rooms>) -> Result<Cluster, Box<dyn Error>> {
        let (broker, incoming) = Broker::connect(address).await?;
        let (requests, requested) = mpsc::channel(256);
        let peers = Peers::default();
        let peer_count = peers.count.clone();
        tokio::spawn(Node::new(broker.clone(), registry, rooms, peers).run(incoming, requested));
        Ok(Cluster { broker, requests, peer_count })
    }

    pub fn status(&self) -> Status {
        self.broker.status()
    }

    /// How many other servers of this version have sent a message lately, and have not said goodbye.
    pub fn peers(&self) -> usize {
        self.peer_count.load(Ordering::Relaxed)
    }

    /// The newest games of all servers, given those of this one. Cancel safe.
    pub async fn newest(&self, local: Games) -> Games {
        lists::newest(local.into_iter().chain(self.request(Request::List).await.unwrap_or_default()))
    }

    /// Looks for a game on the other servers. Cancel safe.
    pub async fn watch(&self, game: GameId) -> Option<StateReceiver> {
        self.request(|reply| Request::Watch(game, reply)).await?
    }

    /// Stops sending at once, so that the sockets about to close are not reported as players who left. The future
    /// sends the goodbye.
    pub fn leave(&self) -> impl Future<Output = ()> {
        self.broker.leave()
    }

    async fn request<T>(&self, request: impl FnOnce(oneshot::Sender<T>) -> Request) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.requests.send(request(reply)).await.ok()?;
        answer.await.ok()
    }
}
