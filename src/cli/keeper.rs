//! This binary as the keeper of a program that a command has started.

use std::io::{self, Write};
use std::process::ExitCode;

use tokio::runtime::Builder;

use super::signals::Signals;
use crate::tools::program::keeper::{FLAG, keep};

/// As a shell's.
const NOT_STARTED: u8 = 127;

/// `None` unless this process is a keeper.
pub fn run() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    arguments.next().filter(|first| first == FLAG)?;
    let arguments: Vec<_> = arguments.collect();
    let work = async { keep(&arguments, Signals::catch()?.next()).await };
    let status = Builder::new_current_thread().enable_all().build().and_then(|runtime| runtime.block_on(work));
    let status = status.inspect_err(|cause| drop(writeln!(io::stderr(), "{cause}")));
    Some(status.unwrap_or(NOT_STARTED).into())
}
