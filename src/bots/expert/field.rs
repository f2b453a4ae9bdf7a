//! The board in the few bytes that the search copies for each node.

use std::array::from_fn;

use super::form::{Form, GridLanding};
use crate::bots::stack::{COLUMNS, Stack};
use crate::rules::{Board, HEIGHT};

/// Higher cells are left out, and no piece is placed there: the game is lost long before.
pub const ROWS: u8 = 26;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// The lowest bit is on the floor.
    pub columns: [u32; COLUMNS],
    pub heights: [u8; COLUMNS],
}

pub fn height(column: u32) -> u8 {
    (u32::BITS - column.leading_zeros()) as u8
}

impl Field {
    pub fn of(board: &Board) -> Field {
        let mut columns = [0; COLUMNS];
        for up in 0..ROWS as i8 {
            let row = board.row(HEIGHT - 1 - up);
            (0..).zip(&mut columns).for_each(|(x, column)| *column |= u32::from(row.cell(x) != 0) << up);
        }
        Field::new(columns)
    }

    pub fn new(columns: [u32; COLUMNS]) -> Field {
        Field { columns, heights: columns.map(height) }
    }

    pub fn stack(&self) -> Stack {
        Stack(self.columns.map(|column| u64::from(column.reverse_bits()) << (2 * HEIGHT - 32)))
    }

    /// In the board's own coordinates.
    pub fn is_free(&self, x: i8, y: i8) -> bool {
        y < HEIGHT && self.columns.get(x as usize).is_some_and(|column| column >> (HEIGHT - 1 - y) & 1 == 0)
    }

    /// How many empty cells would lose the sky above them.
    #[inline]
    pub fn covered_by(&self, landing: GridLanding) -> u8 {
        let Form { width, bottoms, .. } = landing.form();
        let below = self.heights[landing.x.into()..].iter().zip(&bottoms[..*width]);
        below.map(|(&height, bottom)| (landing.y + bottom).saturating_sub(height)).sum()
    }

    #[inline]
    pub fn highest(&self) -> u8 {
        self.heights.into_iter().fold(0, u8::max)
    }

    /// Without its bottom `rows`.
    pub fn above(&self, rows: u8) -> Field {
        Field::new(self.columns.map(|column| column >> rows.min(ROWS)))
    }

    /// How far a column lies below both its neighbours, the walls being endless.
    #[inline]
    pub fn well_depth(&self, x: usize) -> u8 {
        let beside = |x: usize| self.heights.get(x).copied().unwrap_or(u8::MAX);
        beside(x.wrapping_sub(1)).min(beside(x + 1)).saturating_sub(self.heights[x])
    }

    /// For each column, the empty cells that have a filled one somewhere above.
    #[inline]
    pub fn holes(&self) -> [u32; COLUMNS] {
        from_fn(|x| !self.columns[x] & ((1 << self.heights[x]) - 1))
    }

    pub fn hole_count(&self) -> u32 {
        self.holes().iter().map(|holes| holes.count_ones()).sum()
    }

    /// Returns the set of rows that it clears.
    #[inline]
    pub fn place(&mut self, landing: GridLanding) -> u32 {
        for (right, up) in landing.form().cells {
            let (x, y) = (usize::from(landing.x) + right, landing.y + up);
            self.columns[x] |= 1 << y;
            self.heights[x] = self.heights[x].max(y + 1);
        }
        let full = self.columns.iter().fold(u32::MAX, |full, column| full & column);
        if full != 0 {
            self.remove(full);
        }
        full
    }

    fn remove(&mut self, mut full: u32) {
        while full != 0 {
            let below = (1 << full.trailing_zeros()) - 1;
            self.columns = self.columns.map(|column| column & below | column >> 1 & !below);
            full = full >> 1 & !below;
        }
        self.heights = self.columns.map(height);
    }
}
