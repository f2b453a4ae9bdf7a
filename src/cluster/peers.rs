//! The other servers that speak this version.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::time::Instant;

use super::PEER_TIMEOUT;
use super::message::ServerId;

/// A server that has been silent for this long has missed a heartbeat, and its answers are not waited for.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Peers {
    last_message: HashMap<ServerId, Instant>,
    /// When each goodbye came. It can overtake its sender's last messages, which must not make the sender a peer again.
    left: HashMap<ServerId, Instant>,
    /// How many peers there are, for other tasks to read.
    pub count: Arc<AtomicUsize>,
}

impl Peers {
    /// True if the server was not a peer before.
    pub fn on_message(&mut self, from: ServerId) -> bool {
        let new = !self.left.contains_key(&from) && self.last_message.insert(from, Instant::now()).is_none();
        if new {
            self.update_count();
        }
        new
    }

    pub fn on_goodbye(&mut self, from: ServerId) {
        self.last_message.remove(&from);
        self.left.insert(from, Instant::now());
        self.update_count();
    }

    pub fn remove_expired(&mut self) {
        self.last_message.retain(|_, at| at.elapsed() < PEER_TIMEOUT);
        self.left.retain(|_, at| at.elapsed() < PEER_TIMEOUT);
        self.update_count();
    }

    pub fn contains(&self, server: ServerId) -> bool {
        self.last_message.contains_key(&server)
    }

    pub fn all(&self) -> Vec<ServerId> {
        self.last_message.keys().copied().collect()
    }

    /// The peers whose answers are worth waiting for.
    pub fn responsive(&self) -> Vec<ServerId> {
        self.last_message.iter().filter(|(_, at)| at.elapsed() < RESPONSE_TIMEOUT).map(|(&id, _)| id).collect()
    }

    fn update_count(&self) {
        self.count.store(self.last_message.len(), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_server_is_counted_until_it_says_goodbye_or_stays_silent() {
        let mut peers = Peers::default();
        assert_eq!([1, 2, 2].map(|id| peers.on_message(ServerId(id))), [true, true, false]);
        assert_eq!(peers.count.load(Ordering::Relaxed), 2);
        peers.on_goodbye(ServerId(1));
        assert!(!peers.on_message(ServerId(1)));
        assert_eq!(peers.count.load(Ordering::Relaxed), 1);
        tokio::time::advance(PEER_TIMEOUT).await;
        peers.remove_expired();
        assert_eq!(peers.count.load(Ordering::Relaxed), 0);
    }
}
