//! What `/metrics` counts as it happens. The server adds the figures that it can read at the time of asking.

use std::sync::{LazyLock, OnceLock};

use prometheus::{Histogram, IntCounter, IntCounterVec, histogram_opts, opts};
use tracing_appender::non_blocking::ErrorCounter;

pub static TICK_LATENESS: LazyLock<Histogram> = LazyLock::new(|| {
    let buckets = vec![0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2.0];
    let help = "How long after its own time a fall or lock was played.";
    Histogram::with_opts(histogram_opts!("tetris_tick_lateness_seconds", help, buckets)).expect("a valid metric")
});

pub static CLOSES: LazyLock<IntCounterVec> =
    LazyLock::new(|| by_reason("tetris_closes_total", "WebSockets that ended."));

pub static REFUSALS: LazyLock<IntCounterVec> =
    LazyLock::new(|| by_reason("tetris_refusals_total", "Connections and upgrades that were refused."));

pub static LOST_RESULTS: LazyLock<IntCounter> = LazyLock::new(|| {
    IntCounter::new("tetris_lost_results_total", "Results that the database rejected, or that found no room to wait.")
        .expect("a valid metric")
});

/// Set when logging starts.
pub static DROPPED_LOG_LINES: OnceLock<ErrorCounter> = OnceLock::new();

fn by_reason(name: &str, help: &str) -> IntCounterVec {
    IntCounterVec::new(opts!(name, help), &["reason"]).expect("a valid metric")
}
