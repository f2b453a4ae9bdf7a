//! Boards drawn side by side.

use super::message::Screen;
use crate::rules::{HEIGHT, Shape, WIDTH};

const LEGEND: &str = "# is the live piece, : is where `drop` says it lands, and < marks a row that differs.";

pub fn draw(before: Screen, expected: Screen, received: Screen) -> Vec<String> {
    let mut lines = vec![format!("     {:25}{:25}received", "before", "expected")];
    for y in 0..HEIGHT {
        let [before, expected, received] = [before, expected, received].map(|screen| row(&screen, y));
        let mark = if expected == received { "" } else { " <" };
        lines.push(format!("{y:2} | {before} |  | {expected} |  | {received} |{mark}"));
    }
    let columns = "0 1 2 3 4 5 6 7 8 9";
    lines.extend([format!("     {columns:25}{columns:25}{columns}"), LEGEND.into()]);
    lines
}

fn row(screen: &Screen, y: i8) -> String {
    let cells = screen.piece().map(|piece| piece.cells());
    let covers = |x: i8, fall: i64| cells.iter().flatten().any(|cell| cell.0 == x && i64::from(y - cell.1) == fall);
    let symbol = |x| match Shape::from_code(screen.board[y as usize].cell(x)) {
        _ if covers(x, 0) => "#".into(),
        Some(shape) => shape.letter().to_string(),
        None if covers(x, screen.live[4]) => ":".into(),
        None => ".".into(),
    };
    (0..WIDTH).map(symbol).collect::<Vec<String>>().join(" ")
}
