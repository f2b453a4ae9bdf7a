//! A live piece under either ruleset.

use crate::rules::srs::{Pose, Spin};
use crate::rules::{Board, Move, Piece, classic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Classic(Piece),
    Srs(Pose),
}

impl Place {
    /// Only SRS has a facing.
    pub fn of(piece: Piece, facing: Option<u8>) -> Place {
        facing.map_or(Place::Classic(piece), |facing| Place::Srs(Pose::of(piece, facing)))
    }

    /// Where the rules let `key` take the piece.
    pub fn moved(self, board: &Board, key: Move) -> Option<Place> {
        match self {
            Place::Classic(piece) => classic::moved(board, piece, key).map(Place::Classic),
            Place::Srs(pose) => pose.moved(board, key).map(Place::Srs),
        }
    }

    /// The T-spin that the piece would score if it locked right after `key`.
    pub fn spin_by(self, board: &Board, key: Move) -> Option<Spin> {
        let (Place::Srs(pose), Move::Turn(turn)) = (self, key) else { return None };
        let (turned, kick) = pose.turned(board, turn)?;
        Spin::of(turned, kick, |x, y| board.is_free(x, y))
    }

    pub fn piece(self) -> Piece {
        match self {
            Place::Classic(piece) => piece,
            Place::Srs(pose) => pose.piece(),
        }
    }

    /// Under SRS two facings can cover the same cells and yet kick differently. Classic facings are orientations.
    pub fn facing(self) -> u8 {
        match self {
            Place::Classic(piece) => piece.orientation,
            Place::Srs(pose) => pose.facing,
        }
    }

    /// How many rows a piece has fallen from `earlier` to here, if that is all that differs.
    pub fn rows_below(self, earlier: Place) -> Option<u8> {
        let rows = match (self, earlier) {
            (Place::Classic(now), Place::Classic(then)) if now == Piece { y: now.y, ..then } => now.y - then.y,
            (Place::Srs(now), Place::Srs(then)) if now == Pose { y: now.y, ..then } => now.y - then.y,
            _ => return None,
        };
        rows.try_into().ok()
    }
}
