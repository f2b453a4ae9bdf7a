//! What the server needs of its process: descriptors and threads.

use std::io;

use tokio::runtime::{Builder, Runtime};

/// Raises the soft limit on open files to the hard one. Call it before any thread starts.
pub fn raise_file_limit() -> io::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX).map(grow_descriptor_table)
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
