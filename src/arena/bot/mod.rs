//! Which keys the built-in bot presses.

mod evaluation;
mod search;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::rules::srs::Pose;
use crate::rules::{Board, Dice, Move, Piece, Shape};
use evaluation::Stack;
use search::{Place, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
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
    /// Where the live piece is to lock.
    target: Option<Piece>,
    /// Each place on the way there and the key to press at it, last first.
    route: Vec<(Place, Move)>,
}

impl Bot {
    pub fn new(level: Level, seed: u64) -> Bot {
        Bot {
            level,
            dice: Dice::new(seed),
            board: Board::default(),
            live: None,
            spare: None,
            target: None,
            route: Vec::new(),
        }
    }

    /// A new piece has entered; `spare` is what `hold` would bring, if it would work.
    pub fn see_board(&mut self, board: Board, spare: Option<Shape>) {
        (self.board, self.spare, self.target) = (board, spare, None);
        self.route.clear();
    }

    /// Only SRS has a facing.
    pub fn see_piece(&mut self, piece: Piece, facing: Option<u8>) {
        self.live = Some(facing.map_or(Place::Classic(piece), |facing| Place::Srs(Pose::of(piece, facing))));
    }

    /// The key to press now, or `None` before there is a piece.
    pub fn next_key(&mut self) -> Option<Move> {
        let live = self.live?;
        // The piece is off the route when gravity has moved it.
        if !self.route.iter().any(|&(place, _)| place == live) {
            self.plan(live);
        }
        self.route.iter().find(|&&(place, _)| place == live).map(|&(_, key)| key)
    }

    fn plan(&mut self, live: Place) {
        let search = Search::from(&self.board, live);
        if !self.target.is_some_and(|target| search.landings().any(|landing| landing == target)) {
            let rated = self.rated(&search, live);
            let spare = self.spare.and_then(|shape| Pose::enter(shape, &self.board).ok()).map(Place::Srs);
            let best = |rated: &[(i32, Piece)]| rated.first().map(|&(rating, _)| rating);
            if spare.is_some_and(|spare| best(&self.rated(&Search::from(&self.board, spare), spare)) > best(&rated)) {
                self.route = vec![(live, Move::Hold)];
                return;
            }
            self.target = rated.get(self.level.rank(&mut self.dice)).or(rated.first()).map(|&(_, landing)| landing);
        }
        self.route = self.target.map(|target| search.route(target)).unwrap_or_default();
    }

    /// Best first.
    fn rated(&self, search: &Search, start: Place) -> Vec<(i32, Piece)> {
        let stack = Stack::of(&self.board);
        // Under SRS a single row sends nothing, so tidy play alone would never attack.
        let attacking = matches!(start, Place::Srs(_)) && self.level != Level::Easy && stack.can_build();
        let rate = if attacking { Stack::rate_for_four_rows } else { Stack::rate };
        let mut rated: Vec<_> = search.landings().map(|landing| (rate(stack, landing), landing)).collect();
        rated.sort_by_key(|&(rating, _)| -rating);
        rated
    }
}
