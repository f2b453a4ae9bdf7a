//! League terms: the level follows the time, and the opponent's rows give warning and rise a few at a time.

use serde::{Deserialize, Serialize};

use super::MAX_LEVEL;
use crate::rules::Millis;

/// How long rows wait before they may rise.
pub const RISE_DELAY: Millis = 500;
/// The most rows that rise at one lock.
pub const MAX_RISE: u8 = 8;
const FIRST_LEVEL_UP: Millis = 120_000;
const LEVEL_TIME: Millis = 15_000;

/// How a match treats levels and garbage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MatchTerms {
    #[default]
    Plain,
    League,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct League {
    /// When each row that may not rise yet will be ready. These are the newest of the rows that wait.
    ready_at: Vec<Millis>,
}

impl League {
    /// When the level after `level` begins.
    pub fn level_up_at(level: u8) -> Option<Millis> {
        (level < MAX_LEVEL).then(|| FIRST_LEVEL_UP + LEVEL_TIME * Millis::from(level.saturating_sub(1)))
    }

    /// When more rows will next be ready.
    pub fn due(&self) -> Option<Millis> {
        self.ready_at.first().copied()
    }

    pub fn delay(&mut self, rows: usize, now: Millis) {
        self.ready_at.resize(self.ready_at.len() + rows, now + RISE_DELAY);
    }

    pub fn release(&mut self, now: Millis) {
        self.ready_at.retain(|&time| time > now);
    }

    /// After an attack has cancelled all but the newest `waiting` rows.
    pub fn keep(&mut self, waiting: usize) {
        self.ready_at.drain(..self.ready_at.len().saturating_sub(waiting));
    }

    /// How many of `waiting` rows a lock would raise.
    pub fn ready(&self, waiting: usize) -> u8 {
        waiting.saturating_sub(self.ready_at.len()).min(MAX_RISE.into()) as u8
    }
}
