//! Classic rules have one preview, and no hold or spins. The beam is then two pieces deep, and rates as `hard` does.

use std::cmp::Reverse;

use crate::bots::evaluation::Evaluator;
use crate::bots::search::Search;
use crate::bots::stack::Stack;
use crate::bots::{Landing, Placement, Plan, Position};
use crate::rules::{Board, Piece, classic};

const BEAM_WIDTH: usize = 12;

pub fn choose(position: &Position) -> Option<Plan> {
    let next = Placement::Classic(classic::spawn(*position.queue.first()?));
    let with_next = |&(rating, piece): &(i32, Piece)| {
        let mut board = position.board;
        let cleared = board.place(piece);
        board.remove(cleared);
        Reverse(rated_landings(&board, next).iter().map(|&(next_rating, _)| rating + next_rating).max())
    };
    let mut beam = rated_landings(&position.board, position.live);
    beam.sort_by_key(|&(rating, _)| Reverse(rating));
    let (_, piece) = beam.into_iter().take(BEAM_WIDTH).min_by_key(with_next)?;
    position.plan(Landing { piece, spin: None })
}

fn rated_landings(board: &Board, start: Placement) -> Vec<(i32, Piece)> {
    let stack = Stack::of(board);
    let evaluator = Evaluator::new(stack, false);
    Search::new(&stack, start).landings().map(|landing| (evaluator.rate(landing), landing)).collect()
}
