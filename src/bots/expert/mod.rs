//! `expert`: a beam search over the previews and hold.
//!
//! The beam outlives a move. While the game goes as foreseen, each new preview adds one piece to the lines of play that
//! are left, which costs a sixth of a whole search.

mod classic;
mod field;
mod form;
mod placements;
mod rating;
mod state;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Place, Plan, Position};
use crate::rules::Shape;
use form::Placement;
use placements::each_placement;
use state::State;
pub use weights::Tuning;
use weights::Weights;

/// A line of play.
#[derive(Clone)]
struct Line {
    /// For the live piece and five previews.
    placements: ArrayVec<Placement, 6>,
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
        if let Place::Classic(_) = position.live {
            return classic::choose(position);
        }
        let ((mut state, pieces), tuning) = (State::of(position), self.tuning.clone());
        let weights = &tuning.weights;
        let as_foreseen = self.start == Some(state) && pieces.starts_with(&self.pieces);
        let plan = as_foreseen.then(|| self.finish_search(position, &pieces, weights)).flatten().or_else(|| {
            self.start_search(position, state, pieces[0], weights);
            self.finish_search(position, &pieces, weights)
        })?;

        let Line { reward, ref placements, .. } = self.beam[0];
        let chosen = placements[0];
        self.beam.retain_mut(|line| {
            line.reward -= reward;
            line.placements.remove(0) == chosen
        });
        state.lock(chosen, self.pieces.remove(0), weights);
        self.start = Some(state).filter(|_| !self.pieces.is_empty());
        Some(plan)
    }

    /// The first piece goes only where keys can take it from where it is now.
    fn start_search(&mut self, position: &Position, state: State, next: Shape, weights: &Weights) {
        let root = Line { placements: ArrayVec::new(), end: state, reward: 0, score: 0 };
        (self.start, self.pieces, self.beam) = (None, vec![next], Vec::new());
        for placement in position.landings().into_iter().filter_map(Placement::of) {
            if placement.y < field::ROWS {
                self.offer(&root, placement, next, weights);
            }
        }
    }

    /// `None` if no keys lead to the best line's first placement.
    fn finish_search(&mut self, position: &Position, pieces: &[Shape], weights: &Weights) -> Option<Plan> {
        for &next in &pieces[self.pieces.len()..] {
            let lines = std::mem::replace(&mut self.beam, Vec::with_capacity(self.tuning.beam_width + 1));
            for line in &lines {
                for shape in [next].into_iter().chain(Some(line.end.spare).filter(|&spare| spare != next)) {
                    let offer = |placement| self.offer(line, placement, next, weights);
                    each_placement(&line.end.field, shape, offer);
                }
            }
            if self.beam.is_empty() {
                self.beam = lines;
                break;
            }
            self.pieces.push(next);
        }
        position.plan(self.beam.first()?.placements[0].landing())
    }

    /// Puts a longer line in the beam, if it is among the best.
    #[inline]
    fn offer(&mut self, line: &Line, placement: Placement, next: Shape, weights: &Weights) {
        let mut end = line.end;
        let reward = line.reward + end.lock(placement, next, weights);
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
        let mut placements = line.placements.clone();
        placements.push(placement);
        let rank = self.beam.partition_point(|other| other.score >= score);
        self.beam.insert(rank, Line { placements, end, reward, score });
    }
}
