//! Plays the words of a timed player's frames.

use tracing::debug;

use super::TimedGame;
use crate::engine::{Input, Key};
use crate::game::Opponent;
use crate::protocol::timed::Word;
use crate::protocol::{Update, quoted};
use crate::rules::{Change, Millis};

impl TimedGame {
    /// False if a stamp was not believed, so that the player's game is no longer this one.
    pub(super) fn play_frame(&mut self, text: &str) -> bool {
        let (clock, mut believed) = (self.clock(), true);
        for word in text.split_whitespace() {
            match Word::parse(word) {
                Some(Word::Synced) => self.awaits_sync = false,
                _ if self.awaits_sync || self.predicts && !believed => {}
                Some(Word::Key(key, stamp)) => believed &= self.play_key(key, stamp, clock),
                // A time that the server has passed is only old news.
                Some(Word::Time(stamp)) => {
                    let time = self.believe(stamp, clock);
                    time.inspect(|&time| self.advance(time));
                    believed &= time.is_none_or(|time| time >= stamp);
                }
                None => debug!("ignored: {} is not key@ms or @ms", quoted(word)),
            }
        }
        believed
    }

    /// False if the stamp was not believed.
    fn play_key(&mut self, key: Key, stamp: Option<Millis>, clock: Millis) -> bool {
        let stamp = stamp.unwrap_or(self.engine().now());
        self.keys += 1;
        let Some(time) = self.believe(stamp, clock) else {
            debug!("key {key} at {stamp} ms discarded: the server has played on to {} ms", self.engine().now());
            self.discarded += 1;
            return false;
        };
        self.advance(time);
        debug!("key {key} at {time} ms");
        if self.outcome().is_some() {
            debug!("ignored: the game is over");
        } else if matches!(key, Key::Pause | Key::Resume) && self.additions.opponent.is_some() {
            debug!("ignored: only a solo game can pause");
        } else {
            self.additions.record(self.engine().now(), &Input::Key(key));
            match self.authority.timeline.press(key) {
                Ok(change) => self.show(change),
                Err(reason) => debug!("ignored: {reason}"),
            }
            self.timekeeper.set_paused(self.engine().is_paused(), clock);
            self.advance(time);
        }
        time == stamp
    }

    fn believe(&mut self, stamp: Millis, clock: Millis) -> Option<Millis> {
        self.timekeeper.check_stamp(stamp, clock);
        self.authority.believe(stamp, clock)
    }

    /// A game that has won goes no further.
    pub(super) fn advance(&mut self, time: Millis) {
        let time =
            self.additions.opponent.as_deref().and_then(Opponent::wins_at).map_or(time, |wins_at| wins_at.min(time));
        while let Some(change) =
            self.authority.timeline.advance_noting(time, |at, rows| self.additions.record(at, rows))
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
