//! The log on stderr.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use crate::{cluster, metrics, store};

/// Lines that may wait for stderr. More are dropped and counted, so that a reader who stops cannot stop the games.
const QUEUE: usize = 16_384;
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

/// The guard goes to [`finish`].
pub fn start() -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(QUEUE).thread_name("log").finish(io::stderr());
    let _ = metrics::DROPPED_LOG_LINES.set(writer.error_counter());
    let chosen = std::env::var("RUST_LOG").ok().filter(|filter| !filter.trim().is_empty());
    let filter = format!("{},{},{}", cluster::LOG_FILTER, store::LOG_FILTER, chosen.as_deref().unwrap_or("info"));
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(filter))
        .with_writer(writer)
        .with_ansi(colour)
        .with_target(false)
        // It would report a closed stderr on stderr, which panics.
        .log_internal_errors(false)
        .init();
    guard
}

/// Writes the lines that still wait, unless stderr is blocked.
pub fn finish(guard: WorkerGuard) {
    // The guard reports a blocked stderr by printing, which can block in its turn.
    let (done, flushed) = mpsc::channel::<()>();
    thread::spawn(move || drop((guard, done)));
    let _ = flushed.recv_timeout(FLUSH_TIMEOUT);
}
