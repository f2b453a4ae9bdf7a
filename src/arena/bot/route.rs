//! The keys that take a piece to its landing. Each route is played through the rules' own moves, so it works.

use std::iter::repeat_n;

use super::place::Place;
use super::search::Search;
use crate::rules::{Board, Move, Piece, Turn};

const CLOCKWISE: Move = Move::Turn(Turn::Clockwise);
/// The shortest way to each facing.
const TURNS: [&[Move]; 4] = [&[], &[CLOCKWISE], &[Move::Turn(Turn::Counterclockwise)], &[CLOCKWISE, CLOCKWISE]];

pub struct Route {
    /// Each place on the way and the key to press at it. The last key is `drop`.
    steps: Vec<(Place, Move)>,
    target: Piece,
}

impl Route {
    /// Prefers a direct route to the search's, which may go down to the stack just to save a key by a kick.
    pub fn find(board: &Board, search: &Search, target: Piece) -> Option<Route> {
        let keys = search.keys_to(target)?;
        let direct = keys.contains(&Move::Down).then(|| Route::direct(board, search.start(), target)).flatten();
        direct.or_else(|| Route::along(board, search.start(), keys, target))
    }

    /// Turns, moves sideways and drops.
    fn direct(board: &Board, start: Place, target: Piece) -> Option<Route> {
        TURNS.into_iter().find_map(|turns| {
            let turned = turns.iter().try_fold(start, |place, &key| place.moved(board, key))?.piece();
            if turned.orientation != target.orientation {
                return None;
            }
            let side = if target.x < turned.x { Move::Left } else { Move::Right };
            let keys = turns.iter().copied().chain(repeat_n(side, target.x.abs_diff(turned.x).into()));
            Route::along(board, start, keys, target)
        })
    }

    /// `None` unless every key works and a drop after them lands on `target`.
    fn along(board: &Board, mut place: Place, keys: impl IntoIterator<Item = Move>, target: Piece) -> Option<Route> {
        let mut steps = Vec::with_capacity(8);
        for key in keys {
            steps.push((place, key));
            place = place.moved(board, key)?;
        }
        steps.push((place, Move::Drop));
        (place.moved(board, Move::Drop)?.piece() == target).then_some(Route { steps, target })
    }

    pub fn target(&self) -> Piece {
        self.target
    }

    /// `None` if the piece is off the route.
    pub fn key_at(&self, live: Place) -> Option<Move> {
        let is_at = |&&(place, key): &&(Place, Move)| match key {
            Move::Drop => live.rows_below(place).is_some() && live.piece().y <= self.target.y,
            _ => place == live,
        };
        self.steps.iter().rfind(is_at).map(|&(_, key)| key)
    }

    /// The rest of the keys, from where gravity has taken the piece, if they still lead to the target.
    pub fn after_fall(&self, board: &Board, live: Place) -> Option<Route> {
        let above = self.steps.iter().enumerate().filter_map(|(at, &(place, _))| Some((live.rows_below(place)?, at)));
        let (mut fallen, at) = above.min()?;
        let still_needed = |&key: &Move| match key {
            Move::Down if fallen > 0 => {
                fallen -= 1;
                false
            }
            _ => key != Move::Drop,
        };
        Route::along(board, live, self.steps[at..].iter().map(|&(_, key)| key).filter(still_needed), self.target)
    }
}
