//! The Super Rotation System: pieces that turn inside a box, and kick.

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Move, Piece, Shape, Turn};

/// Offsets (right, up) as published, for the clockwise turn out of each facing. The turn back negates them.
type Kicks = [[(i8, i8); 5]; 4];
const KICKS: Kicks = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: Kicks = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
pub const LAST_KICK: usize = 4;
/// TETR.IO's offsets for the half turn out of each facing. An I has only the first two.
const FLIPS: [[(i8, i8); 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// A piece as SRS sees it. `x` and `y` are the top left corner of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub shape: Shape,
    pub facing: u8,
    pub x: i8,
    pub y: i8,
}

/// The classic orientation that covers the same cells as a facing, and where its reference point lies in the box.
fn in_box(shape: Shape, facing: u8) -> (u8, i8, i8) {
    let facings = match shape {
        Shape::O => [(0, 1, 1); 4],
        Shape::I => [(1, 1, 1), (0, 2, 3), (1, 1, 2), (0, 1, 3)],
        Shape::T => [(2, 1, 1), (3, 1, 2), (0, 1, 2), (1, 1, 2)],
        Shape::L => [(3, 1, 1), (0, 1, 2), (1, 0, 2), (2, 1, 2)],
        Shape::J => [(1, 0, 1), (2, 1, 2), (3, 1, 2), (0, 1, 2)],
        Shape::S | Shape::Z => [(1, 1, 1), (0, 1, 2), (1, 1, 2), (0, 0, 2)],
    };
    facings[usize::from(facing)]
}

impl Pose {
    /// Just above the visible board, then one row lower if it can. An error holds a piece that overlaps.
    pub fn enter(shape: Shape, board: &Board) -> Result<Pose, Pose> {
        let pose = Pose { shape, facing: 0, x: 3, y: -2 };
        if board.fits(pose.piece()) { Ok(pose.moved(board, Move::Down).unwrap_or(pose)) } else { Err(pose) }
    }

    pub fn of(piece: Piece, facing: u8) -> Pose {
        let (_, right, down) = in_box(piece.shape, facing);
        Pose { shape: piece.shape, facing, x: piece.x - right, y: piece.y - down }
    }

    /// In the first facing that covers the same cells.
    pub fn covering(piece: Piece) -> Option<Pose> {
        (0..4).map(|facing| Pose::of(piece, facing)).find(|pose| pose.piece() == piece)
    }

    pub fn piece(self) -> Piece {
        let (orientation, right, down) = in_box(self.shape, self.facing);
        Piece { shape: self.shape, orientation, x: self.x + right, y: self.y + down }
    }

    pub fn shifted(self, right: i8, down: i8) -> Pose {
        Pose { x: self.x + right, y: self.y + down, ..self }
    }

    /// Where `key` takes the piece, if it fits there.
    pub fn moved(self, board: &Board, key: Move) -> Option<Pose> {
        match key {
            Move::Turn(turn) => self.turned(board, turn).map(|(pose, _)| pose),
            Move::Flip => self.flipped(board),
            _ => board.slide(self.piece(), key).map(|piece| Pose::of(piece, self.facing)),
        }
    }

    fn flipped(self, board: &Board) -> Option<Pose> {
        let offsets = FLIPS[usize::from(self.facing)].into_iter().take(if self.shape == Shape::I { 2 } else { 6 });
        let turned = Pose { facing: (self.facing + 2) % 4, ..self };
        offsets.map(|(right, up)| turned.shifted(right, -up)).find(|pose| board.fits(pose.piece()))
    }

    /// The first of the five tries that fits, and its index.
    pub fn turned(self, board: &Board, turn: Turn) -> Option<(Pose, usize)> {
        self.tries(turn).into_iter().zip(0..).find(|(pose, _)| board.fits(pose.piece()))
    }

    /// Where a turn tries to put the piece, in order.
    pub fn tries(self, turn: Turn) -> [Pose; 5] {
        let facing = turn.step(self.facing, 4);
        let table = if self.shape == Shape::I { &I_KICKS } else { &KICKS };
        let (row, sign) = if turn == Turn::Clockwise { (self.facing, 1) } else { (facing, -1) };
        // The tables' y points up, and the board's down.
        table[usize::from(row)].map(|(right, up)| Pose { facing, ..self }.shifted(sign * right, -sign * up))
    }
}
