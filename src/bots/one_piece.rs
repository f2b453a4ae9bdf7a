//! `easy`, `normal` and `hard`, which rate the landings of the live piece and of the one that `hold` would bring.

use std::cmp::Reverse;

use super::digging::cover_cost;
use super::evaluation::Evaluator;
use super::route::Route;
use super::search::Search;
use super::stack::Stack;
use super::{Landing, Level, Placement, Plan, Position};
use crate::rules::Dice;

const DANGEROUS_HEIGHT: usize = 14;

pub fn choose(position: &Position, level: Level, dice: &mut Dice) -> Option<Plan> {
    let stack = Stack::of(&position.board);
    // Under SRS a single row sends nothing, so tidy play alone would never attack.
    let attacking = matches!(position.live, Placement::Srs(_)) && level != Level::Easy && !is_in_danger(position);
    let evaluator = Evaluator::new(stack, attacking);
    let choices = |start| {
        let search = Search::new(&stack, start);
        let mut ranking = evaluator.ranking(&search);
        if position.is_digging {
            for (rating, landing) in &mut ranking {
                *rating -= cover_cost(&position.board, position.garbage, *landing);
            }
            ranking.sort_by_key(|&(rating, _)| Reverse(rating));
        }
        (ranking, search)
    };
    let best = |ranking: &[(i32, _)]| ranking.first().map(|&(rating, _)| rating);
    let live = choices(position.live);
    let spare = position.spare().map(choices).filter(|spare| best(&spare.0) > best(&live.0));
    let hold = spare.is_some();
    let (ranking, search) = spare.unwrap_or(live);
    let &(_, piece) = ranking.get(rank(level, position.is_digging, dice)).or(ranking.first())?;
    let find = |spin| Route::find(&position.board, &search, Landing { piece, spin });
    Some(Plan { hold, route: Landing::SPINS.into_iter().find_map(find)? })
}

/// Whether the rows that league terms let rise now would take the stack near the top. Any clear then keeps them off.
fn is_in_danger(position: &Position) -> bool {
    let height = position.board.visible().iter().filter(|row| row.bits() != 0).count();
    position.league.is_some_and(|league| height + league.rising(position.incoming) > DANGEROUS_HEIGHT)
}

/// Which landing to take, 0 being the best.
fn rank(level: Level, is_digging: bool, dice: &mut Dice) -> usize {
    match level {
        // On top of nine rows of cheese, its usual blunders are fatal.
        Level::Easy if is_digging => usize::from(dice.roll(5) == 0),
        Level::Easy if dice.roll(3) == 0 => 1 + dice.roll(6),
        Level::Normal if dice.roll(25) == 0 => 1,
        _ => 0,
    }
}
