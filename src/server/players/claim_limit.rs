//! How often one address may claim or change a name.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

/// Three tries for each of a class of 300, and some to spare.
const BURST: u32 = 1000;
const PRICE: Duration = Duration::from_secs(1);

/// When each address will have its whole burst again.
#[derive(Default)]
pub struct ClaimLimit(Mutex<HashMap<IpAddr, Instant>>);

impl ClaimLimit {
    /// Whether the address may try now. If so, that is counted.
    pub fn allow(&self, address: IpAddr) -> bool {
        let (now, mut by_address) = (Instant::now(), self.0.lock());
        if by_address.len() == by_address.capacity() {
            by_address.retain(|_, full_at| now < *full_at);
            // So that the next sweep is as far away as this one was long.
            let kept = by_address.len();
            by_address.reserve(kept);
        }
        let full_at = by_address.entry(address).or_insert(now);
        let after = now.max(*full_at) + PRICE;
        let is_allowed = after - now <= PRICE * BURST;
        if is_allowed {
            *full_at = after;
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_address_has_a_burst_and_then_one_claim_a_second() {
        let limit = ClaimLimit::default();
        let allowed = |host: u8| (0..5000).filter(|_| limit.allow([10, 0, 0, host].into())).count();
        assert_eq!([allowed(1), allowed(1), allowed(2)], [1000, 0, 1000]);
        tokio::time::advance(Duration::from_secs(3)).await;
        assert_eq!(allowed(1), 3);
    }
}
