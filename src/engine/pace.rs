//! A limit on pieces a second, without which whichever bot sends faster wins.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Engine, Input, Key};
use crate::rules::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Pace(u8);

impl Pace {
    pub const RANGE: RangeInclusive<u8> = 1..=20;

    pub fn new(pieces_a_second: u8) -> Option<Pace> {
        Pace::RANGE.contains(&pieces_a_second).then_some(Pace(pieces_a_second))
    }

    pub fn pieces_a_second(self) -> u8 {
        self.0
    }

    /// The least time between two locks.
    pub fn gap(self) -> Millis {
        1000u64.div_ceil(self.0.into())
    }

    /// The time for which a key that is pressed at `now` must wait, if it would lock a piece too soon.
    pub fn holds_until(self, engine: &Engine, now: Millis, key: Key) -> Option<Millis> {
        let free_at = Some(engine.last_lock()? + self.gap()).filter(|&time| now < time)?;
        // Under modern rules any move may lock, once the piece has used up its delay.
        let mut trial = engine.clone();
        let _ = trial.apply(now, &Input::Key(key));
        trial.skip_to(now);
        (trial.locks() > engine.locks()).then_some(free_at)
    }
}
