//! Which bot plays, and how.

use std::time::Duration;

use crate::bots::Level;
use crate::tools::program::{Environment, Output, Words};

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    BuiltIn(Level),
    Tbp(Words),
}

pub struct Options {
    pub bot: Choice,
    /// The time that it takes over each piece.
    pub period: Duration,
    /// It leaves after this many.
    pub pieces: Option<u64>,
    /// For a TBP bot.
    pub environment: Environment,
    /// Takes a TBP bot's stderr.
    pub output: Option<Output>,
    pub shows_progress: bool,
}
