//! Keeps a line that others can cause from filling the log.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

const PERIOD: Duration = Duration::from_secs(60);

pub struct LogLimit {
    per_minute: u32,
    /// When the present minute began, and its lines so far.
    used: Mutex<Option<(Instant, u32)>>,
}

impl LogLimit {
    pub const fn per_minute(lines: u32) -> LogLimit {
        LogLimit { per_minute: lines, used: Mutex::new(None) }
    }

    /// Whether a line may be logged now. If so, it is counted.
    pub fn allow(&self) -> bool {
        let mut used = self.used.lock();
        let (began, lines) = used.filter(|(began, _)| began.elapsed() < PERIOD).unwrap_or((Instant::now(), 0));
        *used = Some((began, lines.saturating_add(1)));
        lines < self.per_minute
    }
}
