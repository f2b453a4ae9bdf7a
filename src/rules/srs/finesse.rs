//! Finesse: the fewest presses that put a piece in its place, and a player's presses beyond those.

use std::collections::VecDeque;
use std::iter::successors;
use std::sync::LazyLock;

use super::Pose;
use crate::rules::{Board, Move, Piece, Shape, Turn, WIDTH};

/// The keys whose presses count against a piece.
pub const STEERING: [Move; 5] =
    [Move::Left, Move::Right, Move::Turn(Turn::Clockwise), Move::Turn(Turn::Counterclockwise), Move::Flip];

/// Presses by a [`Piece`]'s orientation and x, so facings that cover the same cells share an entry.
type Table = [[u8; WIDTH as usize]; 4];

static FEWEST: LazyLock<[Table; 7]> = LazyLock::new(|| Shape::ALL.map(|shape| search(shape, &STEERING)));

/// The faults of a piece that is about to lock on `board`, after so many presses of [`STEERING`] keys.
pub fn faults(board: &Board, piece: Piece, presses: u32) -> u32 {
    let could_drop_straight = (1..=piece.y + 1).all(|up| board.fits(piece.shifted(0, -up)));
    if !could_drop_straight {
        return 0;
    }
    let table = &FEWEST[usize::from(piece.shape.code() - 1)];
    presses.saturating_sub(table[usize::from(piece.orientation)][piece.x as usize].into())
}

/// Breadth first on an empty board, where a piece's height makes no difference.
fn search(shape: Shape, keys: &[Move]) -> Table {
    let board = Board::default();
    let start = Pose::enter(shape, &board).unwrap_or_else(|pose| pose);
    let mut table = [[u8::MAX; WIDTH as usize]; 4];
    let mut seen = vec![start];
    let mut open = VecDeque::from([(start, 0)]);
    while let Some((pose, presses)) = open.pop_front() {
        let piece = pose.piece();
        let fewest = &mut table[usize::from(piece.orientation)][piece.x as usize];
        *fewest = presses.min(*fewest);
        let tapped = keys.iter().map(|&key| pose.moved(&board, key));
        let held = [Move::Left, Move::Right].map(|side| successors(Some(pose), |at| at.moved(&board, side)).last());
        for next in tapped.chain(held).flatten().map(|next| Pose { y: start.y, ..next }) {
            if !seen.contains(&next) {
                seen.push(next);
                open.push_back((next, presses + 1));
            }
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each facing, a digit for each place from the left wall to the right one.
    fn chart(shape: Shape, table: &Table) -> [String; 4] {
        [0, 1, 2, 3].map(|facing| {
            let pieces = (-2..WIDTH).map(|x| Pose { shape, facing, x, y: 0 }.piece());
            let places = pieces.filter(|&piece| Board::default().fits(piece));
            places.map(|piece| table[usize::from(piece.orientation)][piece.x as usize].to_string()).collect()
        })
    }

    /// The counts of two-step finesse. Techmino's chart has no half turn, and that of tetr.js has one.
    #[test]
    fn the_search_agrees_with_the_published_charts() {
        for (shape, with_half_turn) in Shape::ALL.into_iter().zip(&*FEWEST) {
            let published = |upside_down| match shape {
                Shape::O => ["122101221"; 4],
                Shape::I => ["1210121", "2222112222", "1210121", "2222112222"],
                Shape::S | Shape::Z => ["12101221", "222112322", "12101221", "222112322"],
                Shape::T | Shape::L | Shape::J => ["12101221", "223212332", upside_down, "232123322"],
            };
            assert_eq!(chart(shape, &search(shape, &STEERING[..4])), published("34323443"), "{shape:?}");
            assert_eq!(chart(shape, with_half_turn), published("23212332"), "{shape:?}");
        }
    }
}
