//! Lets servers share their rooms and games. It is the only code that knows NATS. No server is a leader.

mod broker;
mod message;
mod node;
mod pairing;
mod peers;
mod relay;
mod remote_games;
mod shared_games;

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use crate::game::StateReceiver;
use crate::lobby::registry::Registry;
use crate::lobby::rooms::Rooms;
use crate::protocol::GameId;
pub use broker::Address;
use broker::Broker;
use node::{Node, Request};
use peers::Games;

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
}

impl Cluster {
    /// Does not wait for the broker.
    pub async fn join(address: Address, registry: Arc<Registry>, rooms: Arc<Rooms>) -> Result<Cluster, Box<dyn Error>> {
        let (broker, incoming) = Broker::connect(address).await?;
        let (requests, requested) = mpsc::channel(256);
        tokio::spawn(Node::new(broker.clone(), registry, rooms).run(incoming, requested));
        Ok(Cluster { broker, requests })
    }

    pub fn is_connected(&self) -> bool {
        self.broker.is_connected()
    }

    /// The newest games of all servers, given those of this one.
    pub async fn newest(&self, local: Games) -> Games {
        peers::newest(local.into_iter().chain(self.request(Request::List).await.unwrap_or_default()))
    }

    /// Looks for a game on the other servers.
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
