//! The rules of the game. Nothing here knows a socket, a runtime or the time of day.

mod board;
pub mod classic;
mod dice;
mod garbage;
mod piece;
mod shape;
pub mod srs;
#[cfg(test)]
pub mod tests;
mod tiles;
mod view;

use serde::{Deserialize, Serialize};

pub use board::{Board, Cleared, HEIGHT, Row, WIDTH};
pub use classic::Classic;
pub use dice::Dice;
pub use garbage::Garbage;
pub use piece::{Piece, Turn};
pub use shape::Shape;
pub use tiles::{TileList, Tiles};
pub use view::{Live, Modern, View};

/// Time played, in whole milliseconds.
pub type Millis = u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruleset {
    #[default]
    Classic,
    Srs,
}

/// A key that acts on the live piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Left,
    Right,
    Turn(Turn),
    /// A half turn.
    Flip,
    Down,
    Drop,
    Hold,
}

/// What an input or the clock did to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Started,
    Moved,
    /// Moved, and earned points for it.
    Scored,
    Held,
    Locked,
    /// The game was paused or resumed.
    Paused,
    /// The number of rows that wait to rise has changed, or the number of them that are ready.
    Incoming,
    /// A garbage row rose while the piece was in play.
    Risen,
    /// Time raised the level.
    Level,
    /// The time that the goal allows has been played.
    TimeUp,
}

/// How a game ended by its own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    ToppedOut,
    Finished,
}

/// Why a key did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ignored {
    #[error("the piece would leave the board or overlap a filled cell")]
    Blocked,
    #[error("the game is over")]
    Over,
    #[error("hold needs rules=srs")]
    NoHold,
    #[error("flip needs rules=srs")]
    NoFlip,
    #[error("hold has been used since the last lock")]
    HoldUsed,
    #[error("the piece has no resets left, so it may not kick upwards")]
    NoResets,
    #[error("the game is paused")]
    Paused,
    #[error("no rows arrived")]
    NoRows,
}
