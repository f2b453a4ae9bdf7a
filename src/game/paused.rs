//! A timed solo game between a stop and a restart. Its setup and inputs decide it in every release.

use std::time::SystemTime;

use crate::contest::timekeeper::Reading;
use crate::engine::{Pace, Setup};
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{GameId, Identity, Token};

pub struct PausedGame {
    pub token: Token,
    pub id: GameId,
    pub identity: Option<Identity>,
    pub setup: Setup,
    /// As a [`Recording`](crate::engine::recording::Recording) packs them.
    pub inputs: Vec<u8>,
    pub ignored: IgnoredWords,
    pub is_recorded: bool,
    /// Whether it was unranked from the start. The setup does not say who chose the pieces.
    pub is_arranged: bool,
    pub progress: Progress,
}

/// What a timed game knows, and its recorder does not.
#[derive(Clone, Copy)]
pub struct Progress {
    pub pace: Option<Pace>,
    pub predicts: bool,
    /// When its last frame came.
    pub heard: SystemTime,
    pub reading: Reading,
}
