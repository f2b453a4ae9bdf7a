//! What one client may cost.

use std::time::Duration;

use axum::body::{Body, to_bytes};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout};

pub const MAX_MESSAGE: usize = 1024;
pub const MAX_URL: usize = 8 * 1024;
/// Well above [`MAX_URL`]: a long URL can only be answered with 414 once its whole head is in.
pub const MAX_HEAD: usize = 128 * 1024;
pub const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// The unsent bytes that the kernel may hold for one socket.
pub const MAX_UNSENT: u32 = 4 * 1024;
/// The bytes that may wait behind those before a socket's input is no longer read. A game's own messages through a gap
/// in the network stay below it.
pub const MAX_BACKLOG: u16 = 8 * 1024;
/// How long a peer may leave a full backlog untaken.
pub const STALL_TIMEOUT: Duration = Duration::from_secs(10);
pub const PING_INTERVAL: Duration = Duration::from_secs(20);
/// So a ping may go unanswered for 60 s. After a gap of 30 s, TCP's backoff can take nearly that long to resume.
pub const MAX_UNANSWERED_PINGS: u8 = 3;
/// Enough for the longest message in fragments of one byte.
const MAX_BYTES_PER_MESSAGE: u32 = 64 * 1024;
const BURST: u32 = 50_000;

/// Reads a request's JSON within the limits. No body counts as `{}`.
pub async fn json_body<T: DeserializeOwned>(body: Body) -> Option<T> {
    let bytes = timeout(HEAD_TIMEOUT, to_bytes(body, MAX_MESSAGE)).await.ok()?.ok()?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    serde_json::from_str(if text.trim().is_empty() { "{}" } else { &text }).ok().filter(|_| !is_malformed)
}

/// A budget of messages that refills at a steady rate.
pub struct Allowance {
    /// The nanoseconds that it takes to earn one message; zero lifts the limit.
    price: u32,
    /// When the budget will be full again.
    full_at: Instant,
}

impl Allowance {
    /// A rate of 0 is no limit.
    pub fn per_second(rate: u32) -> Allowance {
        Allowance { price: 1_000_000_000u32.checked_div(rate).unwrap_or(0), full_at: Instant::now() }
    }

    /// How much may be read before it amounts to a message.
    pub fn bytes_per_message(&self) -> u32 {
        if self.price == 0 { u32::MAX } else { MAX_BYTES_PER_MESSAGE }
    }

    /// Pays for `count` messages; false if that overdraws the budget.
    pub fn spend(&mut self, count: u32) -> bool {
        let (now, price) = (Instant::now(), Duration::from_nanos(self.price.into()));
        self.full_at = self.full_at.max(now) + price * count;
        self.full_at - now <= price * BURST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_budget_refills_at_the_rate_and_never_past_the_burst() {
        let mut allowance = Allowance::per_second(1000);
        tokio::time::advance(Duration::from_secs(3600)).await;
        assert!(allowance.spend(50_000));
        tokio::time::advance(Duration::from_secs(2)).await;
        assert!(allowance.spend(2000));
        assert!(!allowance.spend(1));
    }

    #[tokio::test]
    async fn a_rate_of_zero_is_no_limit() {
        assert!(Allowance::per_second(0).spend(u32::MAX));
    }
}
