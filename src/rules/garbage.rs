//! The rows that travel between two boards in a match.

use serde::{Deserialize, Serialize};

use super::{Dice, Row, WIDTH};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Garbage {
    /// Waiting to rise on this board, oldest first.
    pub incoming: Vec<Row>,
    /// What the last lock sent to the opponent.
    pub outgoing: Vec<Row>,
    /// Apart from the tiles' dice, so that attacking does not change the pieces.
    dice: Dice,
}

impl Garbage {
    pub fn new(seed: u64) -> Garbage {
        Garbage { incoming: Vec::new(), outgoing: Vec::new(), dice: Dice::new(seed) }
    }

    /// Sends `count` copies of a full row, with one random column emptied in all.
    pub(super) fn send(&mut self, full: Row, count: usize) {
        let hole = self.dice.roll(WIDTH as usize) as i8;
        self.outgoing.extend(std::iter::repeat_n(full.with(hole, 0), count));
    }
}
