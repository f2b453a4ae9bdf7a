//! What the clients observe.

use std::time::Duration;

#[derive(Default)]
pub struct Measurements {
    pub replies: usize,
    /// From a write to its last reply.
    pub latencies: Samples,
    /// Messages about another's game.
    pub others: usize,
    /// From a key to its showing on an opponent's or a watcher's socket.
    pub relays: Samples,
    /// What all the lobby sockets of a party got, and all its game sockets.
    pub lobby_bytes: usize,
    pub game_bytes: usize,
    pub tick_errors: Samples,
    /// How far behind its schedule the load generator sent each key.
    pub send_lags: Samples,
}

/// Durations, in microseconds.
#[derive(Default)]
pub struct Samples(Vec<u32>);

impl Samples {
    pub fn add(&mut self, sample: Duration) {
        self.0.push(sample.as_micros().try_into().unwrap_or(u32::MAX));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// By nearest rank; `None` without samples.
    pub fn percentile_ms(&mut self, percent: usize) -> Option<f64> {
        let rank = (self.0.len() * percent).div_ceil(100).checked_sub(1)?;
        Some(f64::from(*self.0.select_nth_unstable(rank).1) / 1000.0)
    }
}
