//! `expert`: a beam search over the previews and hold.
//!
//! The beam outlives a move. While the game goes as foreseen, each new preview adds one piece to the lines of play that
//! are left, which costs a sixth of a whole search.

pub mod beam;
mod classic;
pub mod field;
pub mod form;
pub mod inputs;
pub mod landings;
pub mod network;
pub mod slots;
pub mod state;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Placement, Plan, Position};
use crate::rules::Shape;
use beam::{Beam, Line};
use network::Network;
use state::State;

/// How many lines of play the beam keeps at each piece. That fixes the budget of nodes.
pub const BEAM_WIDTH: usize = 26;

pub struct Expert {
    network: Arc<Network>,
    was_attacked: bool,
    /// Where the lines start, and the pieces that they have taken since.
    start: Option<State>,
    pieces: Vec<Shape>,
    /// The best first.
    lines: Vec<Line>,
}

impl Expert {
    pub fn new(network: Arc<Network>) -> Expert {
        Expert { network, was_attacked: false, start: None, pieces: Vec::new(), lines: Vec::new() }
    }

    pub fn choose(&mut self, position: &Position) -> Option<Plan> {
        if let Placement::Classic(_) = position.live {
            return classic::choose(position);
        }
        self.was_attacked |= position.incoming > 0 || position.garbage > 0;
        let (mut state, pieces) = State::of(position, self.was_attacked);
        let as_foreseen = self.start == Some(state) && pieces.starts_with(&self.pieces);
        let plan = as_foreseen.then(|| self.finish_search(position, &pieces)).flatten().or_else(|| {
            self.start_search(position, state, &pieces);
            self.finish_search(position, &pieces)
        })?;

        let Line { reward, on_the_way, ref landings, .. } = self.lines[0];
        let chosen = landings[0];
        self.lines.retain_mut(|line| {
            line.reward -= reward;
            line.on_the_way -= on_the_way;
            line.landings.remove(0) == chosen
        });
        state.lock(chosen, self.pieces.remove(0));
        self.start = Some(state).filter(|_| !self.pieces.is_empty());
        Some(plan)
    }

    /// The first piece goes only where keys can take it from where it is now.
    fn start_search(&mut self, position: &Position, state: State, pieces: &[Shape]) {
        let mut beam = Beam::new(&*self.network, BEAM_WIDTH, pieces, 0);
        beam.offer_all(&Line::at(state), &position.landings());
        (self.start, self.pieces, self.lines) = (None, vec![pieces[0]], beam.lines);
    }

    /// `None` if no keys lead to the best line's first landing.
    fn finish_search(&mut self, position: &Position, pieces: &[Shape]) -> Option<Plan> {
        for taken in self.pieces.len()..pieces.len() {
            let longer = Beam::new(&*self.network, BEAM_WIDTH, pieces, taken).extend(&self.lines);
            if longer.is_empty() {
                break;
            }
            self.lines = longer;
            self.pieces.push(pieces[taken]);
        }
        position.plan(self.lines.first()?.landings[0].on_board())
    }
}
