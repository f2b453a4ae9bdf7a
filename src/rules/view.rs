//! What a game shows.

use serde::{Deserialize, Serialize};

use super::srs::Award;
use super::{Board, Cleared, Piece, Shape};

/// The piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Live {
    pub piece: Piece,
    /// How many rows it could still fall.
    pub drop: i8,
    /// Only under SRS.
    pub facing: Option<u8>,
}

/// All that a player can see of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub board: Board,
    pub live: Live,
    pub next: Shape,
    pub score: u64,
    pub lines: u32,
    /// By the last lock.
    pub cleared: Cleared,
    pub modern: Option<Modern>,
}

/// What a player sees only under SRS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modern {
    pub queue: [Shape; 5],
    pub hold: Option<Shape>,
    pub can_hold: bool,
    pub level: u8,
    /// How many rows at the bottom are garbage.
    pub garbage: u8,
    /// The rows of cheese that are still to be cleared, on the board or not.
    pub remaining: Option<u16>,
    /// For the last lock.
    pub award: Option<Award>,
}
