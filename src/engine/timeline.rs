//! A game whose arriving rows are known ahead of their time. The page and the server each keep one.

use std::collections::VecDeque;

use super::{Engine, Input, Key};
use crate::rules::{Change, Ignored, Millis, Row};

/// Rows from the opponent, and the time played at which they arrive.
pub type Arrival = (Millis, Vec<Row>);

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    pub engine: Engine,
    /// In order of time. Rows arrive before any key of the same millisecond.
    pub arriving: VecDeque<Arrival>,
}

impl Timeline {
    pub fn new(engine: Engine) -> Timeline {
        Timeline { engine, arriving: VecDeque::new() }
    }

    /// When time will next change something.
    pub fn due(&self) -> Option<Millis> {
        let running = !self.engine.is_paused() && self.engine.ending().is_none();
        self.engine.due().into_iter().chain(self.arriving.front().map(|&(time, _)| time)).min().filter(|_| running)
    }

    /// Like [`Engine::advance`], with the rows that arrive on the way. In a pause, time stands still.
    pub fn advance(&mut self, time: Millis) -> Option<Change> {
        self.advance_noting(time, |_, _| {})
    }

    /// [`Timeline::advance`], which hands `note` any rows as they arrive.
    pub fn advance_noting(&mut self, time: Millis, note: impl FnOnce(Millis, &Input)) -> Option<Change> {
        let time = if self.engine.is_paused() { self.engine.now() } else { time };
        let Some(arrives) = self.arriving.front().map(|&(arrives, _)| arrives).filter(|&arrives| arrives <= time)
        else {
            return self.engine.advance(time);
        };
        self.engine.advance(arrives).or_else(|| {
            let rows = Input::Rows(self.arriving.pop_front()?.1);
            let change = self.engine.apply(arrives, &rows).ok()?;
            note(self.engine.now(), &rows);
            Some(change)
        })
    }

    pub fn skip_to(&mut self, time: Millis) {
        while self.advance(time).is_some() {}
    }

    /// Presses a key at the time that the game has reached.
    pub fn press(&mut self, key: Key) -> Result<Change, Ignored> {
        self.engine.apply(self.engine.now(), &Input::Key(key))
    }
}
