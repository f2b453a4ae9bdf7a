//! A difference, drawn as three boards.

use super::message::Screen;
use crate::rules::{Board, HEIGHT};
use crate::tools::picture::{Drawing, columns, titles};

const LEGEND: &str = "# is the live piece, : is where `drop` says it lands, and < marks a row that differs.";

pub fn draw(before: Screen, expected: Screen, received: Screen) -> Vec<String> {
    let drawings = [before, expected, received].map(drawing);
    let mut lines = vec![titles(&["before", "expected", "received"])];
    for y in 0..HEIGHT {
        let mark = if drawings[1].row(y) == drawings[2].row(y) { "" } else { " <" };
        lines.push(Drawing::side_by_side(&drawings, y) + mark);
    }
    lines.extend([columns(drawings.len()), LEGEND.into()]);
    lines
}

fn drawing(screen: Screen) -> Drawing {
    let piece = screen.piece().map_or(Vec::new(), |piece| piece.cells().into());
    let fallen = |&(x, y): &(i8, i8)| Some((x, i8::try_from(screen.live[4]).ok()?.checked_add(y)?));
    let ghost = piece.iter().filter_map(fallen).collect();
    Drawing { board: Board::from_rows(&screen.board), garbage: 0, piece, ghost }
}
