//! The built-in bot: where it puts each piece, and the keys that take the piece there.

mod evaluation;
pub mod expert;
mod one_piece;
mod place;
mod position;
mod route;
mod search;
mod stack;
mod steering;
#[cfg(test)]
pub mod tests;

use std::fmt;
use std::time::Duration;

use crate::rules::Dice;
use expert::{Expert, Tuning};
pub use place::Place;
pub use position::{Landing, Plan, Position};
pub use steering::Steering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
    Expert,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
            Level::Expert => "expert",
        })
    }
}

impl Level {
    /// The time that it takes over each piece.
    pub fn period(self) -> Duration {
        Duration::from_millis(match self {
            Level::Easy => 2000,
            Level::Normal => 1000,
            Level::Hard => 500,
            Level::Expert => 333,
        })
    }
}

/// Chooses where each piece goes. The same seed and positions give the same choices.
pub enum Bot {
    OnePiece(Level, Dice),
    Expert(Box<Expert>),
}

impl Bot {
    pub fn new(level: Level, seed: u64) -> Bot {
        match level {
            Level::Expert => Bot::Expert(Box::new(Expert::new(Tuning::built_in()))),
            _ => Bot::OnePiece(level, Dice::new(seed)),
        }
    }

    /// `None` if the live piece does not fit on the board.
    pub fn choose(&mut self, position: &Position) -> Option<Plan> {
        match self {
            Bot::OnePiece(level, dice) => one_piece::choose(position, *level, dice),
            Bot::Expert(expert) => expert.choose(position),
        }
    }
}
