//! Limits how often one kind of line is logged.

use std::time::Duration;

use tokio::time::Instant;

const PERIOD: Duration = Duration::from_secs(60);

pub struct LogLimit {
    per_minute: u32,
    left: u32,
    refill_at: Instant,
}

impl LogLimit {
    pub fn per_minute(lines: u32) -> LogLimit {
        LogLimit { per_minute: lines, left: 0, refill_at: Instant::now() }
    }

    /// Whether a line may be logged now. If so, it is counted.
    pub fn allow(&mut self) -> bool {
        let now = Instant::now();
        if self.refill_at <= now {
            (self.left, self.refill_at) = (self.per_minute, now + PERIOD);
        }
        let allowed = self.left > 0;
        self.left -= u32::from(allowed);
        allowed
    }
}
