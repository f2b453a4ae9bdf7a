//! What a solo game is played for, and the rows that its goal raises.

use serde::{Deserialize, Serialize};

use crate::rules::{Dice, Row, WIDTH};

/// A lock that clears nothing brings the cheese on the board back to this many rows.
const FULL_CHEESE: u8 = 9;
/// A lock that clears adds one row if there are fewer than this.
const LOW_CHEESE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Endless,
    /// A sprint: clearing this many rows.
    Rows(u32),
    /// Digging through this many garbage rows.
    Cheese(u32),
    /// An ultra: scoring for this long.
    Seconds(u32),
    /// Survival: a garbage row rises each time that this many milliseconds have been played.
    Rise(u32),
}

/// Deals garbage rows, each with one hole that is not in the column of the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holes {
    dice: Dice,
    column: usize,
}

impl Holes {
    pub fn new(seed: u64) -> Holes {
        let mut dice = Dice::new(seed);
        Holes { column: dice.roll(WIDTH as usize), dice }
    }

    pub fn deal(&mut self) -> Row {
        self.column = (self.column + 1 + self.dice.roll(WIDTH as usize - 1)) % WIDTH as usize;
        Row::SOLID.with(self.column as i8, 0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cheese {
    /// The rows that have yet to appear.
    pub to_come: u16,
    pub holes: Holes,
}

impl Cheese {
    /// The rows that rise at the start, or after a lock that has left `on_board` of them.
    pub fn refill(&mut self, on_board: u8, after_clear: bool) -> Vec<Row> {
        let wanted = if after_clear { u8::from(on_board < LOW_CHEESE) } else { FULL_CHEESE.saturating_sub(on_board) };
        let count = self.to_come.min(wanted.into());
        self.to_come -= count;
        (0..count).map(|_| self.holes.deal()).collect()
    }
}
