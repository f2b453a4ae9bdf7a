//! The keys that take a piece to its landing. Each route is played through the rules' own moves, so it works.

use std::collections::VecDeque;
use std::iter::repeat_n;

use super::search::Search;
use super::stack::Stack;
use super::{Landing, Placement};
use crate::rules::srs::Pose;
use crate::rules::{Board, Move, Turn};

const CLOCKWISE: Move = Move::Turn(Turn::Clockwise);
/// The shortest way to each facing.
const TURNS: [&[Move]; 4] = [&[], &[CLOCKWISE], &[Move::Turn(Turn::Counterclockwise)], &[CLOCKWISE, CLOCKWISE]];

pub struct Route {
    /// Each placement on the way and the key to press at it. The last key is `drop`.
    steps: VecDeque<(Placement, Move)>,
    target: Landing,
}

impl Route {
    /// Searches only if there is no direct route.
    pub fn to(board: &Board, start: Placement, target: Landing) -> Option<Route> {
        Route::direct(board, start, target)
            .or_else(|| Route::find(board, &Search::new(&Stack::of(board), start), target))
    }

    /// Prefers a direct route to the search's, which may go down to the stack just to save a key by a kick.
    pub fn find(board: &Board, search: &Search, target: Landing) -> Option<Route> {
        let keys = search.keys_to(target.piece)?;
        let direct = keys.contains(&Move::Down).then(|| Route::direct(board, search.start(), target)).flatten();
        direct
            .or_else(|| Route::along(board, search.start(), keys, target))
            .or_else(|| Route::by_last_key(board, search, target))
    }

    /// Turns, moves sideways and drops.
    fn direct(board: &Board, start: Placement, target: Landing) -> Option<Route> {
        TURNS.into_iter().find_map(|turns| {
            let turned = turns.iter().try_fold(start, |placement, &key| placement.moved(board, key))?.piece();
            if turned.orientation != target.piece.orientation {
                return None;
            }
            let side = if target.piece.x < turned.x { Move::Left } else { Move::Right };
            let keys = turns.iter().copied().chain(repeat_n(side, target.piece.x.abs_diff(turned.x).into()));
            Route::along(board, start, keys, target)
        })
    }

    /// The last key decides a T-spin, so this tries each key that could be the last.
    fn by_last_key(board: &Board, search: &Search, target: Landing) -> Option<Route> {
        let end = Pose::covering(target.piece)?;
        let slides =
            [(end.shifted(1, 0), Move::Left), (end.shifted(-1, 0), Move::Right), (end.shifted(0, -1), Move::Down)];
        // A turn back tries the same kicks, negated.
        let turns = [(Turn::Clockwise, Turn::Counterclockwise), (Turn::Counterclockwise, Turn::Clockwise)]
            .into_iter()
            .flat_map(|(turn, back)| end.tries(back).map(|from| (from, Move::Turn(turn))));
        let route = |(from, key): (Pose, Move)| {
            let keys = board.fits(from.piece()).then(|| search.keys_to_pose(from))??;
            Route::along(board, search.start(), keys.into_iter().chain([key]), target)
        };
        slides.into_iter().chain(turns).filter_map(route).min_by_key(|route| route.steps.len())
    }

    /// `None` unless every key works, and a drop after them lands on `target` with its spin.
    fn along(
        board: &Board,
        mut placement: Placement,
        keys: impl IntoIterator<Item = Move>,
        target: Landing,
    ) -> Option<Route> {
        let mut steps = VecDeque::with_capacity(8);
        for key in keys {
            steps.push_back((placement, key));
            placement = placement.moved(board, key)?;
        }
        let landed = placement.moved(board, Move::Drop)?;
        let spin = steps.back().filter(|_| landed == placement).and_then(|&(from, key)| from.spin_by(board, key));
        steps.push_back((placement, Move::Drop));
        (Landing { piece: landed.piece(), spin } == target).then_some(Route { steps, target })
    }

    pub fn target(&self) -> Landing {
        self.target
    }

    pub fn keys(&self) -> impl Iterator<Item = Move> {
        self.steps.iter().map(|&(_, key)| key)
    }

    /// What is left once a key or gravity has taken the piece to `live`, if that still leads to the target.
    pub fn rest_from(mut self, board: &Board, live: Placement) -> Option<Route> {
        if self.steps.get(1).is_some_and(|&(next, _)| next == live) {
            self.steps.pop_front();
        }
        let mut fallen = live.rows_below(self.steps.front()?.0)?;
        if fallen == 0 {
            return Some(self);
        }
        let still_needed = |&key: &Move| match key {
            Move::Down if fallen > 0 => {
                fallen -= 1;
                false
            }
            _ => key != Move::Drop,
        };
        Route::along(board, live, self.keys().filter(still_needed), self.target)
    }
}
