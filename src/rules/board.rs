//! The fixed cells.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Move, Piece, Shape};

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
    pub const SOLID: Row = Row(0o1111111111);

    /// `None` if there are bits beyond the tenth cell.
    pub fn from_bits(bits: u32) -> Option<Row> {
        (bits >> (3 * WIDTH) == 0).then_some(Row(bits))
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    fn shift(x: i8) -> i8 {
        3 * (WIDTH - 1 - x)
    }

    /// The shape code in column `x`, or 0.
    pub fn cell(self, x: i8) -> u8 {
        (self.0 >> Row::shift(x) & 7) as u8
    }

    pub(super) fn with(self, x: i8, code: u8) -> Row {
        Row(self.0 & !(7 << Row::shift(x)) | u32::from(code) << Row::shift(x))
    }

    pub fn is_full(self) -> bool {
        (self.0 | self.0 >> 1 | self.0 >> 2) & Row::SOLID.0 == Row::SOLID.0
    }
}

/// The rows that one lock removed: a bit for each, counted from the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cleared(u64);

impl Cleared {
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many of them were among the bottom `rows` of the field.
    pub fn within(self, rows: u8) -> u8 {
        (self.0 & ((1 << rows) - 1)).count_ones() as u8
    }

    /// Where they were before removal, upper first.
    pub fn ys(self) -> impl Iterator<Item = i8> {
        (0..64 - self.0.leading_zeros() as i8)
            .rev()
            .filter(move |bit| self.0 >> bit & 1 == 1)
            .map(|bit| HEIGHT - 1 - bit)
    }
}

/// The visible rows, and above them as many hidden ones, with negative y. Classic play never enters those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board([[Row; VISIBLE]; 2]);

fn index(y: i8) -> usize {
    (y + HEIGHT) as usize
}

impl Board {
    /// At most a board's worth of rows, upper first, resting on the floor.
    pub fn from_rows(rows: &[Row]) -> Board {
        let mut board = Board::default();
        board.raise(rows);
        board
    }

    pub fn row(&self, y: i8) -> Row {
        self.0.as_flattened()[index(y)]
    }

    /// Upper first.
    pub fn visible(&self) -> &[Row; VISIBLE] {
        &self.0[1]
    }

    /// The hidden rows, from the highest that holds a cell down to y = -1.
    pub fn above(&self) -> &[Row] {
        &self.0[0][self.0[0].iter().take_while(|&&row| row == Row::EMPTY).count()..]
    }

    /// The rows from the highest that holds a cell down to the floor.
    pub fn stack(&self) -> &[Row] {
        let field = self.0.as_flattened();
        &field[field.iter().take_while(|&&row| row == Row::EMPTY).count()..]
    }

    /// False outside the field.
    pub fn is_free(&self, x: i8, y: i8) -> bool {
        (0..WIDTH).contains(&x) && self.0.as_flattened().get(index(y)).is_some_and(|row| row.cell(x) == 0)
    }

    /// Whether every cell of `piece` is on the board and empty.
    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|(x, y)| self.is_free(x, y))
    }

    /// How many rows `piece` could still fall.
    pub fn fall(&self, piece: Piece) -> i8 {
        let cells = piece.cells();
        // Every message has this figure, and most of a fall is through empty rows.
        let below_top = self.0.as_flattened().iter().skip(index(cells[0].1) + 1);
        let free = (below_top.take_while(|&&row| row == Row::EMPTY).count() as i8 - (piece.y - cells[0].1)).max(0);
        free + (free + 1..).take_while(|down| cells.iter().all(|&(x, y)| self.is_free(x, y + down))).count() as i8
    }

    /// Where a key that does not turn takes `piece`, if it fits there. This much is the same in both rulesets.
    pub fn slide(&self, piece: Piece, key: Move) -> Option<Piece> {
        let piece = match key {
            Move::Left => piece.shifted(-1, 0),
            Move::Right => piece.shifted(1, 0),
            Move::Down => piece.shifted(0, 1),
            Move::Drop => piece.shifted(0, self.fall(piece)),
            Move::Turn(_) | Move::Flip | Move::Hold => return None,
        };
        self.fits(piece).then_some(piece)
    }

    /// Fixes a piece that [fits](Board::fits), and finds the rows that it fills.
    pub fn place(&mut self, piece: Piece) -> Cleared {
        for (x, y) in piece.cells() {
            self.0.as_flattened_mut()[index(y)] = self.row(y).with(x, piece.shape.code());
        }
        Cleared((piece.top()..=piece.y).map(|y| u64::from(self.row(y).is_full()) << (HEIGHT - 1 - y)).sum())
    }

    pub fn remove(&mut self, rows: Cleared) {
        let field = self.0.as_flattened_mut();
        for y in rows.ys() {
            field.copy_within(..index(y), 1);
            field[0] = Row::EMPTY;
        }
    }

    /// The board that a lock would leave, before any rows rise, and the rows that it clears.
    pub fn after(mut self, piece: Piece) -> (Board, Cleared) {
        let cleared = self.place(piece);
        self.remove(cleared);
        (self, cleared)
    }

    /// Pushes rows in from below, the first ending highest. True if that pushes a filled cell off the field.
    pub fn raise(&mut self, rows: &[Row]) -> bool {
        let (field, mut overflowed) = (self.0.as_flattened_mut(), false);
        for &row in rows {
            overflowed |= std::mem::replace(&mut field[0], row) != Row::EMPTY;
            field.rotate_left(1);
        }
        overflowed
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadBoard {
    #[error("it has more than 40 rows")]
    TooTall,
    #[error("row {0} does not have 10 cells")]
    Width(usize),
    #[error("row {0} holds {1:?}")]
    Cell(usize, char),
    #[error("row {0} is full")]
    Full(usize),
}

/// The rows from the highest that holds a cell, in the form that `from_str` reads.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters =
            |row: &Row| (0..WIDTH).map(|x| Shape::from_code(row.cell(x)).map_or('.', Shape::letter)).collect();
        let rows: Vec<String> = self.stack().iter().map(letters).collect();
        f.write_str(&rows.join("/"))
    }
}

/// Reads rows joined by `/`, upper first, and rests them on the floor.
impl FromStr for Board {
    type Err = BadBoard;

    fn from_str(text: &str) -> Result<Board, BadBoard> {
        let rows: Vec<&str> = if text.is_empty() { Vec::new() } else { text.split('/').map(str::trim).collect() };
        if rows.len() > 2 * VISIBLE {
            return Err(BadBoard::TooTall);
        }
        let rows: Result<Vec<_>, _> = rows.into_iter().zip(1..).map(|(text, number)| parse_row(text, number)).collect();
        Ok(Board::from_rows(&rows?))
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
            'X' | 'x' | '#' => 1,
            _ => Shape::from_letter(letter).ok_or(BadBoard::Cell(number, letter))?.code(),
        };
        row = row.with(x, code);
    }
    if row.is_full() { Err(BadBoard::Full(number)) } else { Ok(row) }
}
