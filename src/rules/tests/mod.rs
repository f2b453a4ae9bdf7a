//! Rules tests, with boards drawn as text.

mod classic;
mod parsing;
pub mod properties;
mod srs;

use proptest::test_runner::{Config, RngSeed};

use super::{Board, Move, Turn, WIDTH};

/// The same cases on every run, and no file left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(340), failure_persistence: None, ..Config::default() }
}

pub fn board(rows: &[&str]) -> Board {
    rows.join("/").parse().unwrap()
}

/// Reads keys such as `left*4 cw drop`.
pub fn moves(keys: &str) -> impl Iterator<Item = Move> {
    keys.split_whitespace().flat_map(|word| {
        let (name, count) = word.split_once('*').unwrap_or((word, "1"));
        let key = match name {
            "left" => Move::Left,
            "right" => Move::Right,
            "cw" => Move::Turn(Turn::Clockwise),
            "ccw" => Move::Turn(Turn::Counterclockwise),
            "flip" => Move::Flip,
            "down" => Move::Down,
            "drop" => Move::Drop,
            "hold" => Move::Hold,
            _ => panic!("{name} is not a move"),
        };
        std::iter::repeat_n(key, count.parse().unwrap())
    })
}

/// The visible rows, from the highest that holds a cell.
pub fn picture(board: &Board) -> Vec<String> {
    board.to_string().split_terminator('/').map(String::from).collect()
}

pub fn filled_cells(board: &Board) -> usize {
    let rows = board.above().iter().chain(board.visible());
    rows.map(|row| (0..WIDTH).filter(|&x| row.cell(x) != 0).count()).sum()
}
