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
        let (board, _) = position.board.after(piece);
        Reverse(ranking(&board, next).first().map(|&(next_rating, _)| rating + next_rating))
    };
    let (_, piece) = ranking(&position.board, position.live).into_iter().take(BEAM_WIDTH).min_by_key(with_next)?;
    position.plan(Landing { piece, spin: None })
}

fn ranking(board: &Board, start: Placement) -> Vec<(i32, Piece)> {
    let stack = Stack::of(board);
    Evaluator::new(stack, false).ranking(&Search::new(&stack, start))
}
