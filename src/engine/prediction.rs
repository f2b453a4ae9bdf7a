//! The page's side of a timed game: it plays each key at once, and rolls back when the server knows better.

use std::collections::VecDeque;

use super::{Arrival, Engine, Key, Timeline};
use crate::rules::{Change, Ignored, Millis};

pub struct Prediction {
    /// The game as far as the server has confirmed it.
    confirmed: Timeline,
    /// How many keys are in that.
    confirmed_keys: u64,
    unconfirmed: VecDeque<(Millis, Key)>,
    /// `confirmed`, with the unconfirmed keys and the time since.
    shown: Timeline,
}

impl Prediction {
    pub fn new(engine: Engine) -> Prediction {
        let shown = Timeline::new(engine);
        Prediction { confirmed: shown.clone(), confirmed_keys: 0, unconfirmed: VecDeque::new(), shown }
    }

    pub fn shown(&self) -> &Timeline {
        &self.shown
    }

    pub fn advance(&mut self, time: Millis) -> Option<Change> {
        self.shown.advance(time)
    }

    /// Presses a key at the time that the game has reached. The server hears of an ignored key too.
    pub fn press(&mut self, key: Key) -> Result<Change, Ignored> {
        if self.shown.engine.ending().is_none() {
            self.unconfirmed.push_back((self.shown.engine.now(), key));
        }
        self.shown.press(key)
    }

    /// The keys after the game's first `count`.
    pub fn keys_after(&self, count: u64) -> impl Iterator<Item = (Millis, Key)> {
        self.unconfirmed.iter().copied().skip(count.saturating_sub(self.confirmed_keys) as usize)
    }

    /// The server has taken the game's first `keys` as they were stamped, and has played to `time`.
    pub fn confirm(&mut self, keys: u64, time: Millis) {
        for (stamp, key) in self.take_unconfirmed(keys) {
            self.confirmed.skip_to(stamp);
            let _ = self.confirmed.press(key);
        }
        self.confirmed.skip_to(time);
    }

    /// True if the rows arrive at a time that has been played, so that the game was rolled back.
    pub fn schedule(&mut self, arrival: Arrival) -> bool {
        let (now, late) = (self.shown.engine.now(), arrival.0 <= self.shown.engine.now());
        self.confirmed.arriving.push_back(arrival.clone());
        self.shown.arriving.push_back(arrival);
        if late {
            self.replay(now);
        }
        late
    }

    /// Starts again from the server's game after its first `keys`, and goes no further than `latest`. Once one key has
    /// been lost, those after it were meant for another board, so none of them is kept.
    pub fn correct(&mut self, game: Timeline, keys: u64, lost_a_key: bool, latest: Millis) {
        self.take_unconfirmed(keys);
        if lost_a_key || self.unconfirmed.front().is_some_and(|&(stamp, _)| stamp < game.engine.now()) {
            self.unconfirmed.clear();
        }
        self.unconfirmed.iter_mut().for_each(|(stamp, _)| *stamp = latest.min(*stamp));
        self.confirmed = game;
        self.replay(self.shown.engine.now().min(latest));
    }

    fn take_unconfirmed(&mut self, keys: u64) -> Vec<(Millis, Key)> {
        let count = keys.saturating_sub(std::mem::replace(&mut self.confirmed_keys, keys)) as usize;
        self.unconfirmed.drain(..count.min(self.unconfirmed.len())).collect()
    }

    fn replay(&mut self, time: Millis) {
        self.shown = self.confirmed.clone();
        for &(stamp, key) in &self.unconfirmed {
            self.shown.skip_to(stamp);
            let _ = self.shown.press(key);
        }
        self.shown.skip_to(time);
    }
}
