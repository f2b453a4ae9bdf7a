//! How a command ends when it does not succeed.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// The status of a command that Ctrl+C has ended.
pub const INTERRUPTED: u8 = 130;

pub fn fail(cause: impl Display, status: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "tetris: {cause}");
    ExitCode::from(status)
}
