//! What one client may cost.

use std::time::Duration;

use tokio::time::Instant;

pub const MAX_MESSAGE: usize = 1024;
pub const MAX_URL: usize = 8 * 1024;
/// Well above [`MAX_URL`]: a long URL can only be answered with 414 once its whole head is in.
pub const MAX_HEAD: usize = 128 * 1024;
pub const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a peer may take nothing while data waits for it.
pub const STALL_TIMEOUT: Duration = Duration::from_secs(10);
pub const PING_INTERVAL: Duration = Duration::from_secs(20);
pub const PONG_TIMEOUT: Duration = Duration::from_secs(60);
const BURST: u32 = 50_000;

/// A budget of messages that refills at a steady rate.
pub struct Allowance {
    /// The time that it takes to earn one message; zero lifts the limit.
    price: Duration,
    /// When the budget will be full again.
    full_at: Instant,
}

impl Allowance {
    /// A rate of 0 is no limit.
    pub fn per_second(rate: u32) -> Allowance {
        Allowance { price: Duration::from_secs(1).checked_div(rate).unwrap_or_default(), full_at: Instant::now() }
    }

    /// Pays for `count` messages; false if that overdraws the budget.
    pub fn spend(&mut self, count: u32) -> bool {
        let now = Instant::now();
        self.full_at = self.full_at.max(now) + self.price * count;
        self.full_at - now <= self.price * BURST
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
