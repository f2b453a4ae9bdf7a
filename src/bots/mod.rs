//! The built-in bot: where it puts each piece, and the keys that take the piece there.

mod digging;
pub mod evaluation;
pub mod expert;
mod one_piece;
mod pilot;
mod placement;
mod position;
mod route;
mod search;
mod stack;
mod steering;
#[cfg(test)]
pub mod tests;

pub use crate::protocol::Level;
use crate::rules::Dice;
use expert::Expert;
use expert::network::Network;
pub use pilot::Pilot;
pub use placement::{Landing, Placement};
pub use position::{LeagueRows, Plan, Position};
pub use stack::COLUMNS;
pub use steering::Steering;

/// Chooses where each piece goes. The same seed and positions give the same choices.
pub enum Bot {
    OnePiece(Level, Dice),
    Expert(Box<Expert>),
}

impl Bot {
    pub fn new(level: Level, seed: u64) -> Bot {
        match level {
            Level::Expert => Bot::Expert(Box::new(Expert::new(Network::built_in()))),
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
