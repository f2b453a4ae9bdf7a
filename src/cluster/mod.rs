//! Lets servers share their rooms, parties and games. It is the only code that knows NATS. No server is a leader.

mod address;
mod broker;
mod connection;
mod message;
mod peers;
mod skipped;

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::lobby::Lobby;
pub use address::Address;
use broker::Broker;
pub use broker::Status;
use message::{Message, To};
use peers::Peers;

/// The broker's client logs every retry, so it is quiet unless RUST_LOG names it.
pub const LOG_FILTER: &str = "async_nats=off";
/// A server that is silent for this long counts as lost: 10 s of outage, plus the gap between two of its reports.
const PEER_TIMEOUT: Duration = Duration::from_millis(10_500);

pub struct Cluster {
    broker: Arc<Broker>,
    peer_count: Arc<AtomicUsize>,
}

impl Cluster {
    /// Does not wait for the broker.
    pub async fn join(address: Address, _lobby: Arc<Lobby>) -> Result<Cluster, Box<dyn Error>> {
        let (broker, mut incoming) = Broker::connect(address).await?;
        let mut peers = Peers::default();
        let cluster = Cluster { broker: broker.clone(), peer_count: peers.count.clone() };
        tokio::spawn(async move {
            let mut heartbeats = tokio::time::interval(Duration::from_secs(1));
            loop {
                tokio::select! {
                    Some(envelope) = incoming.recv() => match envelope.message {
                        Message::Heartbeat => drop(peers.on_message(envelope.from)),
                        Message::Goodbye => peers.on_goodbye(envelope.from),
                    },
                    () = broker.connected() => broker.probe(),
                    _ = heartbeats.tick() => {
                        broker.send(To::All, Message::Heartbeat);
                        peers.remove_expired();
                    }
                }
            }
        });
        Ok(cluster)
    }

    pub fn status(&self) -> Status {
        self.broker.status()
    }

    /// How many other servers of this version have sent a message lately, and have not said goodbye.
    pub fn peers(&self) -> usize {
        self.peer_count.load(Ordering::Relaxed)
    }

    /// Stops sending at once. The future sends the goodbye.
    pub fn leave(&self) -> impl Future<Output = ()> {
        self.broker.leave()
    }
}
