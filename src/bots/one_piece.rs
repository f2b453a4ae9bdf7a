//! `easy`, `normal` and `hard`, which rate the landings of the live piece and of the one that `hold` would bring.

use std::cmp::Reverse;

use super::evaluation::Evaluator;
use super::route::Route;
use super::search::Search;
use super::stack::Stack;
use super::{Landing, Level, Placement, Plan, Position};
use crate::rules::{Dice, Piece};

pub fn choose(position: &Position, level: Level, dice: &mut Dice) -> Option<Plan> {
    let stack = Stack::of(&position.board);
    // Under SRS a single row sends nothing, so tidy play alone would never attack.
    let attacking = matches!(position.live, Placement::Srs(_)) && level != Level::Easy;
    let evaluator = Evaluator::new(stack, attacking);
    let (mut choices, mut hold) = (Choices::rate(Search::new(&stack, position.live), &evaluator), false);
    if let Some(spare) = position.spare() {
        let after_hold = Choices::rate(Search::new(&stack, spare), &evaluator);
        if after_hold.best_rating() > choices.best_rating() {
            (choices, hold) = (after_hold, true);
        }
    }
    let piece = choices.ranked(rank(level, dice))?;
    let find = |spin| Route::find(&position.board, &choices.search, Landing { piece, spin });
    Some(Plan { hold, route: Landing::SPINS.into_iter().find_map(find)? })
}

/// Which landing to take, 0 being the best.
fn rank(level: Level, dice: &mut Dice) -> usize {
    match level {
        Level::Easy if dice.roll(3) == 0 => 1 + dice.roll(6),
        Level::Normal if dice.roll(25) == 0 => 1,
        _ => 0,
    }
}

/// One piece's landings, rated.
struct Choices {
    search: Search,
    /// Each rating, and the index of its landing. Of two equals the earlier is better, since it takes fewer keys.
    ratings: Vec<(Reverse<i32>, usize)>,
}

impl Choices {
    fn rate(search: Search, evaluator: &Evaluator) -> Choices {
        let ratings = search.landings().enumerate().map(|(index, landing)| (Reverse(evaluator.rate(landing)), index));
        Choices { ratings: ratings.collect(), search }
    }

    fn best_rating(&self) -> Option<i32> {
        self.ratings.iter().map(|&(Reverse(rating), _)| rating).max()
    }

    /// The landing of that rank, or the best if there are too few.
    fn ranked(&mut self, rank: usize) -> Option<Piece> {
        let rank = [rank, 0].into_iter().find(|&rank| rank < self.ratings.len())?;
        let (_, index) = *self.ratings.select_nth_unstable(rank).1;
        self.search.landings().nth(index)
    }
}
