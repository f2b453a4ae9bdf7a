//! What the server needs of its process: logs, descriptors, threads and signals.

use std::io::{self, IsTerminal};

use tokio::runtime::{Builder, Runtime};
use tracing::warn;
use tracing_subscriber::EnvFilter;

pub fn start_logging() {
    let chosen = std::env::var("RUST_LOG").ok().filter(|filter| !filter.trim().is_empty());
    let filter = format!("{},{}", crate::cluster::LOG_FILTER, chosen.as_deref().unwrap_or("info"));
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(filter))
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        // It would report a closed stderr on stderr, which panics.
        .log_internal_errors(false)
        .init();
}

/// Raises the soft limit on open files to the hard one. Call it before any thread starts.
pub fn raise_file_limit() {
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(files) => grow_descriptor_table(files),
        Err(error) => warn!("cannot raise the limit on open files: {error}"),
    }
}

/// Linux doubles the descriptor table on demand, and in a process with threads each doubling blocks `accept` for an RCU
/// grace period, 10 ms or more. Growing it once, before there are threads, has no such wait.
#[cfg(target_os = "linux")]
fn grow_descriptor_table(files: u64) {
    let _ = rustix::io::fcntl_dupfd_cloexec(io::stderr(), files.clamp(1, 1 << 16) as i32 - 1);
}

#[cfg(not(target_os = "linux"))]
fn grow_descriptor_table(_files: u64) {}

/// One thread for each core that the process may use.
pub fn runtime() -> io::Result<Runtime> {
    let alone = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    if alone { Builder::new_current_thread() } else { Builder::new_multi_thread() }.enable_all().build()
}

/// Completes on SIGINT or SIGTERM. Both are caught from this call on, not from the first poll.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
