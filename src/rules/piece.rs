//! A shape somewhere on the board.

use serde::{Deserialize, Serialize};

use super::Shape;

/// `x` and `y` are the reference point: the largest y of the cells and their median x, rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub shape: Shape,
    /// An index into [`Shape::orientations`].
    pub orientation: u8,
    pub x: i8,
    pub y: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Counterclockwise,
}

impl Turn {
    /// The position that follows `from` on a dial of `count` positions.
    pub fn step(self, from: u8, count: u8) -> u8 {
        match self {
            Turn::Clockwise => (from + 1) % count,
            Turn::Counterclockwise => (from + count - 1) % count,
        }
    }
}

impl Piece {
    /// The (x, y) of each cell.
    pub fn cells(self) -> [(i8, i8); 4] {
        self.shape.orientations()[usize::from(self.orientation)].map(|(dx, dy)| (self.x + dx, self.y + dy))
    }

    /// The y of the highest cell.
    pub fn top(self) -> i8 {
        self.cells()[0].1
    }

    pub fn shifted(self, right: i8, down: i8) -> Piece {
        Piece { x: self.x + right, y: self.y + down, ..self }
    }
}
