//! Where a piece is under either ruleset, and where it locks.

use crate::rules::srs::{Pose, Spin};
use crate::rules::{Board, Move, Piece, classic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Classic(Piece),
    Srs(Pose),
}

impl Placement {
    /// Only SRS has a facing.
    pub fn of(piece: Piece, facing: Option<u8>) -> Placement {
        facing.map_or(Placement::Classic(piece), |facing| Placement::Srs(Pose::of(piece, facing)))
    }

    /// Where the rules let `key` take the piece.
    pub fn moved(self, board: &Board, key: Move) -> Option<Placement> {
        match self {
            Placement::Classic(piece) => classic::moved(board, piece, key).map(Placement::Classic),
            Placement::Srs(pose) => pose.moved(board, key).map(Placement::Srs),
        }
    }

    /// The T-spin that the piece would score if it locked right after `key`.
    pub fn spin_by(self, board: &Board, key: Move) -> Option<Spin> {
        let (Placement::Srs(pose), Move::Turn(turn)) = (self, key) else { return None };
        let (turned, kick) = pose.turned(board, turn)?;
        Spin::of(turned, kick, |x, y| board.is_free(x, y))
    }

    pub fn piece(self) -> Piece {
        match self {
            Placement::Classic(piece) => piece,
            Placement::Srs(pose) => pose.piece(),
        }
    }

    /// Under SRS two facings can cover the same cells and yet kick differently. Classic facings are orientations.
    pub fn facing(self) -> u8 {
        match self {
            Placement::Classic(piece) => piece.orientation,
            Placement::Srs(pose) => pose.facing,
        }
    }

    /// How many rows a piece has fallen from `earlier` to here, if that is all that differs.
    pub fn rows_below(self, earlier: Placement) -> Option<u8> {
        let rows = match (self, earlier) {
            (Placement::Classic(now), Placement::Classic(then)) if now == Piece { y: now.y, ..then } => now.y - then.y,
            (Placement::Srs(now), Placement::Srs(then)) if now == Pose { y: now.y, ..then } => now.y - then.y,
            _ => return None,
        };
        rows.try_into().ok()
    }
}

/// Where a piece locks, and as which T-spin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    pub piece: Piece,
    pub spin: Option<Spin>,
}

impl Landing {
    pub const SPINS: [Option<Spin>; 3] = [None, Some(Spin::Mini), Some(Spin::Full)];
}
