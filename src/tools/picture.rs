//! Boards drawn side by side, as text.

use crate::rules::{Board, HEIGHT, Shape, WIDTH};

pub struct Drawing {
    pub board: Board,
    /// How many rows at the bottom are garbage, which is drawn as `X`.
    pub garbage: u8,
    /// The cells that are drawn as `#`.
    pub piece: Vec<(i8, i8)>,
    /// Those that are drawn as `:` where they are empty.
    pub ghost: Vec<(i8, i8)>,
}

impl Drawing {
    pub fn row(&self, y: i8) -> String {
        let symbol = |x| match Shape::from_code(self.board.row(y).cell(x)) {
            _ if self.piece.contains(&(x, y)) => "#".into(),
            Some(Shape::O) if y >= HEIGHT - self.garbage as i8 => "X".into(),
            Some(shape) => shape.letter().to_string(),
            None if self.ghost.contains(&(x, y)) => ":".into(),
            None => ".".into(),
        };
        (0..WIDTH).map(symbol).collect::<Vec<String>>().join(" ")
    }

    pub fn side_by_side(drawings: &[Drawing], y: i8) -> String {
        let rows: Vec<_> = drawings.iter().map(|drawing| format!("| {} |", drawing.row(y))).collect();
        format!("{y:2} {}", rows.join("  "))
    }
}

/// A line with one of these over or under each board.
pub fn titles(titles: &[&str]) -> String {
    titles.iter().fold("     ".into(), |line: String, title| format!("{line}{title:25}")).trim_end().into()
}

/// The numbers of the columns, for so many boards.
pub fn columns(boards: usize) -> String {
    titles(&vec!["0 1 2 3 4 5 6 7 8 9"; boards])
}
