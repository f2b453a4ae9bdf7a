//! Logs the messages that cannot be read: each server of another version once, and malformed ones once a minute.

use std::collections::HashSet;

use tracing::{debug, warn};

use super::message::{ServerId, Unreadable, VERSION};
use crate::log_limit::LogLimit;

const MAX_REMEMBERED: usize = 1024;
const SERVERS_PER_MINUTE: u32 = 20;

pub struct SkippedLog {
    logged: HashSet<ServerId>,
    version_limit: LogLimit,
    malformed_limit: LogLimit,
}

impl SkippedLog {
    pub fn new() -> SkippedLog {
        SkippedLog {
            logged: HashSet::new(),
            version_limit: LogLimit::per_minute(SERVERS_PER_MINUTE),
            malformed_limit: LogLimit::per_minute(1),
        }
    }

    pub fn record(&mut self, why: &Unreadable) {
        match *why {
            Unreadable::OtherVersion { from, version } if self.should_log(from) => warn!(
                "ignoring server {from}: it speaks cluster version {version} and this server speaks version {VERSION}, \
                 so they share no rooms or games"
            ),
            Unreadable::OtherVersion { .. } => {}
            Unreadable::Malformed if self.malformed_limit.allow() => {
                warn!("skipped a malformed message from the broker; for a minute, more are logged at debug level");
            }
            Unreadable::Malformed => debug!("skipped a malformed message from the broker"),
        }
    }

    /// A server that comes when the limit is used up is not remembered, so a later heartbeat of its own gets it logged.
    fn should_log(&mut self, server: ServerId) -> bool {
        if self.logged.len() == MAX_REMEMBERED {
            self.logged.clear();
        }
        !self.logged.contains(&server) && self.version_limit.allow() && self.logged.insert(server)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_server_past_the_limit_is_logged_a_minute_later_and_many_fill_neither_log_nor_memory() {
        let mut log = SkippedLog::new();
        for expected in [0..20, 20..30, 0..0] {
            assert!((0..30).filter(|&server| log.should_log(ServerId(server))).eq(expected));
            tokio::time::advance(Duration::from_secs(60)).await;
        }
        for minute in 1..100 {
            assert_eq!((0..500).filter(|sender| log.should_log(ServerId(minute * 500 + sender))).count(), 20);
            assert!(log.logged.len() <= MAX_REMEMBERED);
            tokio::time::advance(Duration::from_secs(60)).await;
        }
    }
}
