//! Which keys the built-in bot presses.

mod evaluation;
mod place;
mod route;
mod search;
mod stack;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use crate::rules::srs::Pose;
use crate::rules::{Board, Dice, Move, Piece, Shape};
use evaluation::Evaluator;
use place::Place;
use route::Route;
use search::Search;
use stack::Stack;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
        })
    }
}

impl Level {
    /// The time that it takes over each piece.
    pub fn period(self) -> Duration {
        Duration::from_millis(match self {
            Level::Easy => 2000,
            Level::Normal => 1000,
            Level::Hard => 500,
        })
    }

    /// Which placement to take, 0 being the best.
    fn rank(self, dice: &mut Dice) -> usize {
        match self {
            Level::Easy if dice.roll(3) == 0 => 1 + dice.roll(6),
            Level::Normal if dice.roll(25) == 0 => 1,
            _ => 0,
        }
    }
}

pub struct Bot {
    level: Level,
    dice: Dice,
    board: Board,
    live: Option<Place>,
    /// What `hold` would bring, while it works.
    spare: Option<Shape>,
    /// Whether to press `hold` first. The route is then the spare piece's.
    will_hold: bool,
    route: Option<Route>,
}

impl Bot {
    pub fn new(level: Level, seed: u64) -> Bot {
        let (dice, board) = (Dice::new(seed), Board::default());
        Bot { level, dice, board, live: None, spare: None, will_hold: false, route: None }
    }

    /// A new piece has entered; `spare` is what `hold` would bring, if it would work.
    pub fn see_board(&mut self, board: Board, spare: Option<Shape>) {
        let held_as_planned = std::mem::take(&mut self.will_hold) && board == self.board;
        if !held_as_planned {
            self.route = None;
        }
        (self.board, self.spare) = (board, spare);
    }

    /// Only SRS has a facing.
    pub fn see_piece(&mut self, piece: Piece, facing: Option<u8>) {
        let live = facing.map_or(Place::Classic(piece), |facing| Place::Srs(Pose::of(piece, facing)));
        self.live = Some(live);
        if !self.will_hold
            && let Some(route) = &mut self.route
            && route.key_at(live).is_none()
            && let Some(rejoined) = route.after_fall(&self.board, live)
        {
            *route = rejoined;
        }
    }

    /// Whether the next call of [`next_key`](Bot::next_key) will search.
    pub fn must_think(&self) -> bool {
        self.live.is_some() && self.planned_key().is_none()
    }

    /// The key to press now, or `None` without a piece that fits on the board.
    pub fn next_key(&mut self) -> Option<Move> {
        self.planned_key().or_else(|| {
            self.plan(self.live?);
            self.planned_key()
        })
    }

    fn planned_key(&self) -> Option<Move> {
        if self.will_hold { Some(Move::Hold) } else { self.route.as_ref()?.key_at(self.live?) }
    }

    fn plan(&mut self, live: Place) {
        let stack = Stack::of(&self.board);
        let search = Search::new(&stack, live);
        // The choice stands for as long as keys can still reach it.
        self.route = self.route.take().and_then(|route| Route::find(&self.board, &search, route.target()));
        if self.route.is_some() {
            return;
        }

        // Under SRS a single row sends nothing, so tidy play alone would never attack.
        let attacking = matches!(live, Place::Srs(_)) && self.level != Level::Easy;
        let evaluator = Evaluator::new(stack, attacking);
        let mut choices = Choices::rate(search, &evaluator);
        let spare = self.spare.and_then(|shape| Pose::enter(shape, &self.board).ok()).map(Place::Srs);
        if let Some(spare) = spare.filter(|&spare| spare != live) {
            let after_hold = Choices::rate(Search::new(&stack, spare), &evaluator);
            if after_hold.best_rating() > choices.best_rating() {
                (choices, self.will_hold) = (after_hold, true);
            }
        }
        let target = choices.ranked(self.level.rank(&mut self.dice));
        self.route = target.and_then(|target| Route::find(&self.board, &choices.search, target));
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
