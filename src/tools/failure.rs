//! How a command ends when it does not succeed.

use std::fmt::Display;

/// The status of a command that Ctrl+C has ended.
pub const INTERRUPTED: u8 = 130;

pub struct Failure {
    pub status: u8,
    /// Empty if there is nothing more to say.
    pub cause: String,
}

impl Failure {
    pub fn new(status: u8, cause: impl Display) -> Failure {
        Failure { status, cause: cause.to_string() }
    }
}

/// A command's status 1 is a verdict, so any other error has status 2.
impl<E: Display> From<E> for Failure {
    fn from(cause: E) -> Failure {
        Failure::new(2, cause)
    }
}
