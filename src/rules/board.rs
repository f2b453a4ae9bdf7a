//! The fixed cells.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Piece, Shape};

pub const WIDTH: i8 = 10;
/// The visible rows, y = 0 at the top.
pub const HEIGHT: i8 = 20;
const VISIBLE: usize = HEIGHT as usize;

/// Ten cells in the wire's encoding: three bits each, the rightmost column lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row(u32);

impl Row {
    pub const EMPTY: Row = Row(0);
    /// Every cell filled with code 1.
    const SOLID: Row = Row(0o1111111111);

    fn shift(x: i8) -> i8 {
        3 * (WIDTH - 1 - x)
    }

    /// The shape code in column `x`, or 0.
    pub fn cell(self, x: i8) -> u8 {
        (self.0 >> Row::shift(x) & 7) as u8
    }

    fn with(self, x: i8, code: u8) -> Row {
        Row(self.0 & !(7 << Row::shift(x)) | u32::from(code) << Row::shift(x))
    }

    fn is_full(self) -> bool {
        (self.0 | self.0 >> 1 | self.0 >> 2) & Row::SOLID.0 == Row::SOLID.0
    }
}

/// The rows that one lock removed, upper first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cleared {
    count: u8,
    ys: [i8; 4],
}

impl Cleared {
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// Where they were before removal.
    pub fn ys(&self) -> &[i8] {
        &self.ys[..self.count()]
    }
}

/// Never holds a full row between two calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board([Row; VISIBLE]);

impl Board {
    /// Upper first.
    pub fn visible(&self) -> &[Row; VISIBLE] {
        &self.0
    }

    fn is_free(&self, x: i8, y: i8) -> bool {
        (0..WIDTH).contains(&x) && self.0.get(y as usize).is_some_and(|row| row.cell(x) == 0)
    }

    /// Whether every cell of `piece` is on the board and empty.
    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|(x, y)| self.is_free(x, y))
    }

    /// How many rows `piece` could still fall.
    pub fn fall(&self, piece: Piece) -> i8 {
        let cells = piece.cells();
        (1..).take_while(|down| cells.iter().all(|&(x, y)| self.is_free(x, y + down))).count() as i8
    }

    /// Fixes a piece that [fits](Board::fits), and removes the rows that it fills.
    pub fn lock(&mut self, piece: Piece) -> Cleared {
        for (x, y) in piece.cells() {
            self.0[y as usize] = self.0[y as usize].with(x, piece.shape.code());
        }
        let mut cleared = Cleared::default();
        for y in piece.top()..=piece.y {
            if self.0[y as usize].is_full() {
                cleared.ys[cleared.count()] = y;
                cleared.count += 1;
                self.0.copy_within(..y as usize, 1);
                self.0[0] = Row::EMPTY;
            }
        }
        cleared
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadBoard {
    #[error("it has more than 20 rows")]
    TooTall,
    #[error("row {0} does not have 10 cells")]
    Width(usize),
    #[error("row {0} holds {1:?}")]
    Cell(usize, char),
    #[error("row {0} is full")]
    Full(usize),
}

/// Reads rows joined by `/`, upper first, and rests them on the floor.
impl FromStr for Board {
    type Err = BadBoard;

    fn from_str(text: &str) -> Result<Board, BadBoard> {
        let rows: Vec<&str> = if text.is_empty() { Vec::new() } else { text.split('/').map(str::trim).collect() };
        let empty = VISIBLE.checked_sub(rows.len()).ok_or(BadBoard::TooTall)?;
        let mut board = Board::default();
        for (index, text) in rows.into_iter().enumerate() {
            board.0[empty + index] = parse_row(text, index + 1)?;
        }
        Ok(board)
    }
}

fn parse_row(text: &str, number: usize) -> Result<Row, BadBoard> {
    if text.chars().count() != WIDTH as usize {
        return Err(BadBoard::Width(number));
    }
    let mut row = Row::EMPTY;
    for (x, letter) in (0..).zip(text.chars()) {
        let code = match letter {
            '.' => 0,
            'X' | 'x' => 1,
            _ => Shape::from_letter(letter).ok_or(BadBoard::Cell(number, letter))?.code(),
        };
        row = row.with(x, code);
    }
    if row.is_full() { Err(BadBoard::Full(number)) } else { Ok(row) }
}
