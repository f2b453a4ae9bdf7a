//! Plays the words of a timed player's frames.

use tracing::debug;

use super::TimedGame;
use crate::engine::{Input, Key};
use crate::game::Link;
use crate::protocol::Update;
use crate::protocol::timed::Word;
use crate::rules::{Change, Millis};

impl TimedGame {
    pub(super) fn queue_frame(&mut self, text: &str) {
        for word in text.split_whitespace() {
            match Word::parse(word) {
                Some(word) => self.words.push_back(word),
                None => self.witnesses.ignore(word),
            }
        }
    }

    /// Plays the queued words, up to a key that must wait for the pace. False if a stamp was not believed, so that the
    /// player's game is no longer this one.
    pub(super) fn play_words(&mut self) -> bool {
        let (clock, mut believed) = (self.clock(), true);
        while self.held_until.is_none()
            && let Some(word) = self.words.pop_front()
        {
            match word {
                Word::Synced => self.awaits_sync = false,
                Word::Sync => self.unanswered_syncs += 1,
                _ if self.awaits_sync || self.predicts && !believed => {}
                Word::Key(key, stamp) => believed &= self.play_key(key, stamp, clock),
                // A time that the server has passed is only old news.
                Word::Time(stamp) => {
                    if let Some(time) = self.believe(stamp, clock) {
                        self.advance(time);
                        believed &= time >= stamp;
                    }
                }
            }
        }
        // A queue that once held a long frame would keep its room for the rest of the game.
        if self.words.is_empty() {
            self.words.shrink_to_fit();
        }
        believed
    }

    /// Moves the game on to the time for which its first queued key has waited.
    pub(super) fn release_key(&mut self) {
        if let Some(time) = self.held_until.take() {
            self.authority.believe(time, self.clock());
        }
    }

    /// False if the stamp was not believed.
    fn play_key(&mut self, key: Key, stamp: Option<Millis>, clock: Millis) -> bool {
        let stamp = stamp.unwrap_or(self.engine().now());
        let Some(time) = self.believe(stamp, clock) else {
            debug!("key {key} at {stamp} ms discarded: the server has played on to {} ms", self.engine().now());
            self.keys += 1;
            self.discarded += 1;
            return false;
        };
        self.advance(time);
        let pace = self.pace.filter(|_| self.outcome().is_none());
        self.held_until = pace.and_then(|pace| pace.holds_until(self.engine(), time, key));
        if self.held_until.is_some() {
            self.words.push_front(Word::Key(key, Some(stamp)));
            return true;
        }
        self.keys += 1;
        debug!("key {key} at {time} ms");
        if self.outcome().is_some() {
            debug!("ignored: the game is over");
        } else if !self.witnesses.allows(key) {
            debug!("ignored: only a solo game can pause");
        } else {
            self.press(key);
            self.timekeeper.set_paused(self.engine().is_paused(), self.engine().now(), clock);
            self.advance(time);
        }
        time == stamp
    }

    pub(super) fn press(&mut self, key: Key) {
        self.witnesses.record(self.engine().now(), &Input::Key(key));
        match self.authority.timeline.press(key) {
            Ok(change) => self.show(change),
            Err(reason) => debug!("ignored: {reason}"),
        }
    }

    fn believe(&mut self, stamp: Millis, clock: Millis) -> Option<Millis> {
        self.timekeeper.check_stamp(stamp, clock);
        self.authority.believe(stamp, clock)
    }

    /// A game that has won goes no further.
    pub(super) fn advance(&mut self, time: Millis) {
        let time = self.witnesses.opponent.as_deref().and_then(Link::wins_at).map_or(time, |wins_at| wins_at.min(time));
        while let Some(change) =
            self.authority.timeline.advance_noting(time, |at, rows| self.witnesses.record(at, rows))
        {
            self.show(change);
        }
    }

    fn show(&mut self, change: Change) {
        let effect = || serde_json::to_string(&Update::of(change, &self.state(), true)).unwrap_or_default();
        debug!("{change:?} at {} ms: {}", self.engine().now(), effect());
        self.publish();
    }
}
