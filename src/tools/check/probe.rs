//! A move or turn of one shape and orientation, in a situation where servers get it wrong.

use std::fmt;

use super::step::Cause;
use crate::rules::classic::moved;
use crate::rules::{Board, HEIGHT, Move, Piece, Shape, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Situation {
    LeftWall,
    RightWall,
    /// One column away, from where some turns still reach past the wall.
    NearLeftWall,
    NearRightWall,
    Top,
    Floor,
    /// A filled cell blocks the key.
    Stack,
    /// A wall pushes the turn onto a filled cell.
    WallAndStack,
    /// The move ends below a filled cell.
    Overhang,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub shape: Shape,
    pub orientation: u8,
    pub key: Move,
    pub situation: Situation,
}

impl Probe {
    /// Whether pressing the key with `piece` on `board` is this probe.
    pub fn fits(self, board: &Board, piece: Piece) -> bool {
        if (piece.shape, piece.orientation) != (self.shape, self.orientation) {
            return false;
        }
        let result = || moved(board, piece, self.key);
        let unhindered = || moved(&Board::default(), piece, self.key);
        let columns = || piece.cells().map(|(x, _)| x).into_iter();
        let there = match self.situation {
            Situation::LeftWall => columns().min() == Some(0),
            Situation::RightWall => columns().max() == Some(WIDTH - 1),
            Situation::NearLeftWall => columns().min() == Some(1),
            Situation::NearRightWall => columns().max() == Some(WIDTH - 2),
            Situation::Top => piece.top() == 0,
            Situation::Floor => piece.y == HEIGHT - 1,
            Situation::Stack => return result().is_none() && unhindered().is_some(),
            Situation::WallAndStack => return result().is_none() && unhindered().is_some_and(|to| to.x != piece.x),
            Situation::Overhang => {
                return result().is_some_and(|to| is_covered(board, to)) && !is_covered(board, piece);
            }
        };
        // A key that the stack blocks says nothing about the wall.
        there && result() == unhindered()
    }
}

fn is_covered(board: &Board, piece: Piece) -> bool {
    piece.cells().into_iter().any(|(x, y)| (0..y).any(|above| board.row(above).cell(x) != 0))
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let situation = match self.situation {
            Situation::LeftWall => "at the left wall",
            Situation::RightWall => "at the right wall",
            Situation::NearLeftWall => "near the left wall",
            Situation::NearRightWall => "near the right wall",
            Situation::Top => "at the top",
            Situation::Floor => "on the floor",
            Situation::Stack => "into the stack",
            Situation::WallAndStack => "off a wall into the stack",
            Situation::Overhang => "under an overhang",
        };
        write!(f, "{}{} {} {situation}", self.shape.letter(), self.orientation, Cause::Key(self.key))
    }
}
