//! How fast the built-in bots of a match play, in place of their level's own speed.

use std::time::Duration;

use serde::{Serialize, Serializer};

/// In pieces for each 1000 s, so that it can be compared exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BotSpeed(u16);

impl BotSpeed {
    pub fn new(pieces_a_second: f64) -> Option<BotSpeed> {
        (0.1..=5.0).contains(&pieces_a_second).then(|| BotSpeed((pieces_a_second * 1000.0).round() as u16))
    }

    /// The time over each piece. It is in whole milliseconds, since a timer would round it up.
    pub fn period(self) -> Duration {
        Duration::from_millis(1_000_000 / u64::from(self.0))
    }
}

impl Serialize for BotSpeed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 1000.0)
    }
}
