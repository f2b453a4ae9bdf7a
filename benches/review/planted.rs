//! Careless placements.

use tetris::bots::expert::field::Field;
use tetris::bots::{Landing, Position};
use tetris::rules::Dice;

/// Any of the live piece's straight drops that leave more holes than there were.
pub fn careless(position: &Position, dice: &mut Dice) -> Option<Landing> {
    let (board, holes) = (&position.board, Field::of(&position.board).hole_count());
    let mut landings = Position { can_hold: false, ..position.clone() }.landings();
    landings.retain(|&Landing { piece, spin }| {
        let is_straight = piece.cells().iter().all(|&(x, y)| (-2..y).all(|above| board.is_free(x, above)));
        is_straight && spin.is_none() && Field::of(&board.after(piece).0).hole_count() > holes
    });
    (!landings.is_empty()).then(|| landings[dice.roll(landings.len())])
}
