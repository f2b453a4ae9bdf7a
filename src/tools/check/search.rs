//! Where keys can take a piece, nearest first.

use std::collections::VecDeque;
use std::iter::{from_fn, repeat_n};

use super::step::STEERING;
use crate::rules::classic::{moved, spawn};
use crate::rules::{Board, HEIGHT, Move, Piece, Row, WIDTH};

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Without `down`. A tick that comes before such keys seldom changes where they lead.
    Level,
    Anywhere,
}

/// Each place, and the keys to it, without any press that `avoids` names. A classic piece is always within the visible rows.
pub fn reachable(
    board: &Board,
    start: Piece,
    depth: Depth,
    avoids: impl Fn(Piece, Move) -> bool,
) -> impl Iterator<Item = (Piece, Vec<Move>)> {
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
        let mut hindered = false;
        for key in STEERING {
            match moved(board, piece, key) {
                Some(_) if avoids(piece, key) => hindered = true,
                Some(to) => add(to, key, 1),
                None => {}
            }
        }
        let can_fall = || moved(board, piece, Move::Down).is_some() && !avoids(piece, Move::Down);
        if hindered && piece.top() == 0 && can_fall() {
            // A key that fails at the top may work a row below it.
            add(piece.shifted(0, 1), Move::Down, 1);
        }
        if depth == Depth::Anywhere && can_fall() {
            // Empty rows are all alike, so the piece passes them in one step.
            let rows = (empty_rows - 1 - piece.y).max(1);
            add(piece.shifted(0, rows), Move::Down, rows as usize);
        }
        Some((piece, keys))
    })
}

/// Few keys that take a new piece to `goal`, with the falls first where the stack allows.
pub fn path(board: &Board, goal: Piece) -> Option<Vec<Move>> {
    let start = spawn(goal.shape);
    let rows = usize::try_from(goal.y - start.y).ok().filter(|_| board.fits(goal) && goal.top() >= 0)?;
    [rows, 0].into_iter().filter(|&rows| board.fits(start) && rows as i8 <= board.fall(start)).find_map(|rows| {
        let mut places = reachable(board, start.shifted(0, rows as i8), Depth::Anywhere, |_, _| false);
        let (_, keys) = places.find(|&(piece, _)| piece == goal)?;
        Some([vec![Move::Down; rows], keys].concat())
    })
}
