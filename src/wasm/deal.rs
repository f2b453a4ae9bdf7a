//! The pieces that a game has yet to deal, further ahead than its previews show.

use crate::engine::{Engine, Setup};
use crate::rules::{Shape, Tiles};

pub struct Deal {
    tiles: Tiles,
    /// Kept, so that no question draws a long game's pieces again.
    drawn: Vec<Shape>,
    began_holding: bool,
}

impl Deal {
    pub fn new(setup: &Setup) -> Deal {
        Deal { tiles: setup.tiles(), drawn: Vec::new(), began_holding: is_holding(&Engine::new(setup)) }
    }

    /// The pieces after the live one, in a game that began with this deal's setup.
    pub fn coming(&mut self, engine: &Engine, count: usize) -> &[Shape] {
        // Each lock takes a piece, and so does the hold that finds nothing to swap with.
        let taken = 1 + engine.locks() as usize + usize::from(is_holding(engine) && !self.began_holding);
        while self.drawn.len() < taken + count {
            self.drawn.push(self.tiles.draw());
        }
        &self.drawn[taken..taken + count]
    }
}

fn is_holding(engine: &Engine) -> bool {
    engine.view().modern.is_some_and(|modern| modern.hold.is_some())
}
