//! `expert`: a beam search over the previews and hold.
//!
//! The beam outlives a move. While the game goes as foreseen, each new preview adds one piece to the lines of play that
//! are left, which costs a sixth of a whole search.

mod classic;
mod field;
mod form;
mod landings;
mod rating;
mod state;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Placement, Plan, Position};
use crate::rules::Shape;
use form::GridLanding;
use landings::each_landing;
use state::State;
pub use weights::Tuning;
use weights::Weights;

/// A line of play.
#[derive(Clone)]
struct Line {
    /// For the live piece and five previews.
    landings: ArrayVec<GridLanding, 6>,
    end: State,
    /// What its locks have earned.
    reward: i32,
    /// The reward, and the rating of its end.
    score: i32,
}

pub struct Expert {
    tuning: Arc<Tuning>,
    /// Where the lines start, and the pieces that they have taken since.
    start: Option<State>,
    pieces: Vec<Shape>,
    /// The best first.
    beam: Vec<Line>,
}

impl Expert {
    pub fn new(tuning: Arc<Tuning>) -> Expert {
        Expert { tuning, start: None, pieces: Vec::new(), beam: Vec::new() }
    }

    pub fn choose(&mut self, position: &Position) -> Option<Plan> {
        if let Placement::Classic(_) = position.live {
            return classic::choose(position);
        }
        let ((mut state, pieces), tuning) = (State::of(position), self.tuning.clone());
        let weights = &tuning.weights;
        let as_foreseen = self.start == Some(state) && pieces.starts_with(&self.pieces);
        let plan = as_foreseen.then(|| self.finish_search(position, &pieces, weights)).flatten().or_else(|| {
            self.start_search(position, state, pieces[0], weights);
            self.finish_search(position, &pieces, weights)
        })?;

        let Line { reward, ref landings, .. } = self.beam[0];
        let chosen = landings[0];
        self.beam.retain_mut(|line| {
            line.reward -= reward;
            line.landings.remove(0) == chosen
        });
        state.lock(chosen, self.pieces.remove(0), weights);
        self.start = Some(state).filter(|_| !self.pieces.is_empty());
        Some(plan)
    }

    /// The first piece goes only where keys can take it from where it is now.
    fn start_search(&mut self, position: &Position, state: State, next: Shape, weights: &Weights) {
        let root = Line { landings: ArrayVec::new(), end: state, reward: 0, score: 0 };
        (self.start, self.pieces, self.beam) = (None, vec![next], Vec::new());
        for landing in position.landings().into_iter().filter_map(GridLanding::of) {
            if landing.y < field::ROWS {
                self.offer(&root, landing, next, weights);
            }
        }
    }

    /// `None` if no keys lead to the best line's first landing.
    fn finish_search(&mut self, position: &Position, pieces: &[Shape], weights: &Weights) -> Option<Plan> {
        for &next in &pieces[self.pieces.len()..] {
            let lines = std::mem::replace(&mut self.beam, Vec::with_capacity(self.tuning.beam_width + 1));
            for line in &lines {
                for shape in [next].into_iter().chain(Some(line.end.spare).filter(|&spare| spare != next)) {
                    let offer = |landing| self.offer(line, landing, next, weights);
                    each_landing(&line.end.field, shape, offer);
                }
            }
            if self.beam.is_empty() {
                self.beam = lines;
                break;
            }
            self.pieces.push(next);
        }
        position.plan(self.beam.first()?.landings[0].on_board())
    }

    /// Puts a longer line in the beam, if it is among the best.
    #[inline]
    fn offer(&mut self, line: &Line, landing: GridLanding, next: Shape, weights: &Weights) {
        let mut end = line.end;
        let reward = line.reward + end.lock(landing, next, weights);
        let (score, width) = (reward + end.rating(weights), self.tuning.beam_width);
        if self.beam.len() == width && self.beam.last().is_none_or(|worst| worst.score >= score) {
            return;
        }
        // Another order of the same pieces often gives the same state, and only the better order stays.
        match self.beam.iter().position(|other| other.score - other.reward == score - reward && other.end == end) {
            Some(twin) if self.beam[twin].score >= score => return,
            Some(twin) => drop(self.beam.remove(twin)),
            None => self.beam.truncate(width - 1),
        }
        let mut landings = line.landings.clone();
        landings.push(landing);
        let rank = self.beam.partition_point(|other| other.score >= score);
        self.beam.insert(rank, Line { landings, end, reward, score });
    }
}
