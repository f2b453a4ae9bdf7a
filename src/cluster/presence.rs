//! The other servers that are alive and speak this version.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::message::ServerId;

/// A server that is silent for this long is lost.
const TIMEOUT: Duration = Duration::from_millis(10_500);

#[derive(Default)]
pub struct Presence(Mutex<HashMap<ServerId, Instant>>);

impl Presence {
    /// True if the server is new, or was lost.
    pub fn hear(&self, server: ServerId) -> bool {
        self.0.lock().insert(server, Instant::now()).is_none_or(|heard| heard.elapsed() >= TIMEOUT)
    }

    pub fn remove(&self, server: ServerId) {
        self.0.lock().remove(&server);
    }

    /// All that are not lost.
    pub fn alive(&self) -> Vec<ServerId> {
        self.0.lock().retain(|_, heard| heard.elapsed() < TIMEOUT);
        self.heard_within(TIMEOUT)
    }

    pub fn heard_within(&self, time: Duration) -> Vec<ServerId> {
        self.0.lock().iter().filter(|(_, heard)| heard.elapsed() < time).map(|(&server, _)| server).collect()
    }
}
