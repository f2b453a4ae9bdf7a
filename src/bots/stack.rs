//! The board as a bit mask for each column, so that one operation looks at every row.

use crate::rules::{Board, HEIGHT, Piece, Row, WIDTH};

/// A set of rows. The lowest bit is the highest hidden row, so a shift to the left moves down.
pub type Rows = u64;

pub const ALL_ROWS: Rows = (1 << (2 * HEIGHT)) - 1;
pub const COLUMNS: usize = WIDTH as usize;

/// The set of just one row of the field.
pub fn row(y: i8) -> Rows {
    1 << (y + HEIGHT)
}

/// Upper first.
pub fn each_y(mut rows: Rows) -> impl Iterator<Item = i8> {
    std::iter::from_fn(move || {
        let y = (rows != 0).then(|| rows.trailing_zeros() as i8 - HEIGHT)?;
        rows &= rows - 1;
        Some(y)
    })
}

/// Moves rows by a few, upwards if `down` is negative. Those that leave the field end up outside [`ALL_ROWS`].
pub fn lowered(rows: Rows, down: i8) -> Rows {
    rows.rotate_left(down as u32)
}

/// The filled rows of each column.
#[derive(Clone, Copy)]
pub struct Stack(pub [Rows; COLUMNS]);

impl Stack {
    pub fn of(board: &Board) -> Stack {
        let mut stack = Stack([0; COLUMNS]);
        for y in (-HEIGHT..HEIGHT).filter(|&y| board.row(y) != Row::EMPTY) {
            for (x, column) in (0..).zip(&mut stack.0) {
                *column |= if board.row(y).cell(x) == 0 { 0 } else { row(y) };
            }
        }
        stack
    }

    /// Beyond the walls every row is filled.
    pub fn column(&self, x: i8) -> Rows {
        self.0.get(x as usize).copied().unwrap_or(ALL_ROWS)
    }

    /// For each x, every y at which a piece of this shape and orientation fits.
    pub fn room_for(&self, piece: Piece) -> [Rows; COLUMNS] {
        let mut room = [ALL_ROWS; COLUMNS];
        for (right, down) in (Piece { x: 0, y: 0, ..piece }).cells() {
            for (x, rows) in (0..).zip(&mut room) {
                *rows &= lowered(ALL_ROWS & !self.column(x + right), -down);
            }
        }
        room
    }

    pub fn full_rows(&self) -> Rows {
        self.0.iter().fold(ALL_ROWS, |full, column| full & column)
    }

    pub fn remove(&mut self, rows: Rows) {
        for y in each_y(rows) {
            let above = row(y) - 1;
            self.0 = self.0.map(|column| (column & above) << 1 | column & !above & !row(y));
        }
    }
}
