//! Where keys can take a piece, nearest first.

use std::collections::VecDeque;
use std::iter::{from_fn, repeat_n};

use super::step::STEERING;
use crate::rules::classic::moved;
use crate::rules::{Board, HEIGHT, Move, Piece, Row, WIDTH};

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Without `down`. A tick that comes before such keys seldom changes where they lead.
    Level,
    Anywhere,
}

/// Each place, and the keys to it. A classic piece is always within the visible rows.
pub fn reachable(board: &Board, start: Piece, depth: Depth) -> impl Iterator<Item = (Piece, Vec<Move>)> {
    let empty_rows = board.visible().iter().take_while(|&&row| row == Row::EMPTY).count() as i8;
    let mut seen = [[[false; WIDTH as usize]; HEIGHT as usize]; 4];
    seen[usize::from(start.orientation)][start.y as usize][start.x as usize] = true;
    let mut open = VecDeque::from([(start, Vec::new())]);
    from_fn(move || {
        let (piece, keys) = open.pop_front()?;
        let mut add = |to: Piece, key, times| {
            if !std::mem::replace(&mut seen[usize::from(to.orientation)][to.y as usize][to.x as usize], true) {
                open.push_back((to, keys.iter().copied().chain(repeat_n(key, times)).collect()));
            }
        };
        for key in STEERING {
            if let Some(to) = moved(board, piece, key) {
                add(to, key, 1);
            }
        }
        if depth == Depth::Anywhere && moved(board, piece, Move::Down).is_some() {
            // Empty rows are all alike, so the piece passes them in one step.
            let rows = (empty_rows - 1 - piece.y).max(1);
            add(piece.shifted(0, rows), Move::Down, rows as usize);
        }
        Some((piece, keys))
    })
}
