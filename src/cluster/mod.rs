//! Lets servers share their rooms, parties and games. It is the only code that knows NATS. No server is a leader.

mod address;
mod broker;
mod connection;
mod lists;
mod message;
mod node;
mod oversize;
mod pairing;
mod parties;
mod peers;
mod relay;
mod remote_games;
mod searches;
mod shared_games;
mod skipped;
mod tunnel;

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use crate::game::StateReceiver;
use crate::lobby::party::Party;
use crate::lobby::rejoins::Found;
use crate::lobby::{Closing, Connection, Lobby};
use crate::protocol::party::{Code, Denial};
use crate::protocol::{GameId, Token};
pub use address::Address;
use broker::Broker;
pub use broker::Status;
use message::{Games, ServerId, Sought};
use node::Request;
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
    pub async fn join(address: Address, lobby: Arc<Lobby>) -> Result<Cluster, Box<dyn Error>> {
        let (broker, incoming) = Broker::connect(address).await?;
        let (requests, requested) = mpsc::channel(256);
        let peers = Peers::default();
        let peer_count = peers.count.clone();
        tokio::spawn(node::run(broker.clone(), lobby, peers, incoming, requested));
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
        lists::newest(local.into_iter().chain(ask(&self.requests, Request::List).await.unwrap_or_default()))
    }

    /// Looks for a game on the other servers. Cancel safe.
    pub async fn watch(&self, game: GameId) -> Option<StateReceiver> {
        ask(&self.requests, |reply| Request::Watch(game, reply)).await?
    }

    /// Looks for a timed game on the other servers. `None` if not all of them could be asked.
    pub async fn find(&self, token: Token) -> Option<Found<RemoteTimedGame>> {
        Some(match ask(&self.requests, |reply| Request::Find(Sought::Game(token), reply)).await? {
            Found::Running(server) => {
                Found::Running(RemoteTimedGame { requests: self.requests.clone(), server, token })
            }
            Found::Ended(event) => Found::Ended(event),
            Found::Unknown => Found::Unknown,
        })
    }

    /// Looks for a party on the other servers.
    pub async fn find_party(&self, code: Code) -> Result<Party, Denial> {
        match ask(&self.requests, |reply| Request::Find(Sought::Party(code), reply)).await.ok_or(Denial::Unreachable)? {
            Found::Running(server) => {
                ask(&self.requests, |reply| Request::Party(code, server, reply)).await.ok_or(Denial::Unreachable)
            }
            Found::Ended(_) | Found::Unknown => Err(Denial::Unknown),
        }
    }

    /// Stops sending at once, so that the sockets about to close are not reported as players who left. The future
    /// sends the goodbye.
    pub fn leave(&self) -> impl Future<Output = ()> {
        self.broker.leave()
    }
}

/// A timed game that another server runs.
pub struct RemoteTimedGame {
    requests: mpsc::Sender<Request>,
    server: ServerId,
    token: Token,
}

impl RemoteTimedGame {
    /// Makes this socket the game's connection, and returns when it has closed.
    pub async fn rejoin(self, socket: Box<dyn Connection>) {
        match ask(&self.requests, |reply| Request::Tunnel(self.server, reply)).await {
            Some(tunnel) => tunnel.forward(self.token, socket).await,
            None => socket.close(Closing::Lost).await,
        }
    }
}

async fn ask<T>(node: &mpsc::Sender<Request>, request: impl FnOnce(oneshot::Sender<T>) -> Request) -> Option<T> {
    let (reply, answer) = oneshot::channel();
    node.send(request(reply)).await.ok()?;
    answer.await.ok()
}
