//! Compares a timed player's stamps with the server's clock, which runs through pauses.
//!
//! Slow motion falls behind and stays there. An outage falls behind too, but then its backlog comes all at once and
//! catches up. A backlog that pauses or ends the game has no time left to catch up with, and is judged here. A client
//! can feign an outage, so what one excuses is bounded.
//!
//! The clock also runs while a game is saved and its server is down. No client can feign that, so it excuses more.

use super::ranking::Timing;
use crate::engine::{Engine, MAX_LEAD};
use crate::rules::{Ending, Millis};

/// A game that is at most this far behind the server's clock is in step.
const MAX_BEHIND: Millis = 3000;
/// How long the backlog of an outage may take to arrive.
const BACKLOG_TIME: Millis = 3000;
/// How much of a game's end an outage may hide.
const MAX_UNSEEN: Millis = 10_000;

/// How far a game had got when one of its frames arrived.
#[derive(Clone, Copy, Default)]
pub struct Sighting {
    pub clock: Millis,
    pub played: Millis,
    pub pieces: u64,
}

/// What must be known of a game's time to go on with it, as of its last frame.
#[derive(Clone, Copy)]
pub struct Reading {
    pub clock: Millis,
    pub played: Millis,
    /// How far it was behind the clock, pauses aside.
    pub behind: Millis,
    pub ran_ahead: bool,
}

#[derive(Default)]
pub struct Timekeeper {
    paused_since: Option<Millis>,
    paused_for: Millis,
    ran_ahead: bool,
    last: Sighting,
    last_in_step: Sighting,
    /// The clock at the first of the frames since then.
    late_since: Option<Millis>,
    behind: Millis,
    /// How much longer an outage may be that has the server's downtime in it.
    downtime: Millis,
    /// The part of the downtime that counts as a pause, since the game has not caught up with it.
    stood_still: Millis,
}

impl Timekeeper {
    pub fn reading(&self) -> Reading {
        Reading { clock: self.last.clock, played: self.last.played, behind: self.behind, ran_ahead: self.ran_ahead }
    }

    /// For a game that goes on `downtime` after its reading. A race may not stand still, since that is time to think.
    pub fn resume(reading: Reading, game: &Engine, downtime: Millis, is_race: bool) -> Timekeeper {
        let Reading { clock, played, behind, ran_ahead } = reading;
        let mut keeper = Timekeeper {
            paused_since: game.is_paused().then_some(clock),
            paused_for: clock.saturating_sub(played + behind),
            ran_ahead,
            ..Timekeeper::default()
        };
        keeper.see(Sighting { clock, played, pieces: game.locks() });
        keeper.downtime = downtime;
        keeper.stood_still = if is_race { 0 } else { downtime };
        keeper
    }

    /// A pause that comes in a backlog began when its stamp says.
    pub fn set_paused(&mut self, paused: bool, played: Millis, clock: Millis) {
        if paused {
            let since = if self.may_be_backlog(clock) { clock.min(played + self.paused_for) } else { clock };
            self.paused_since.get_or_insert(since);
        } else if let Some(since) = self.paused_since.take() {
            self.paused_for += clock - since;
        }
    }

    pub fn check_stamp(&mut self, stamp: Millis, clock: Millis) {
        self.ran_ahead |= stamp > clock + MAX_LEAD;
    }

    /// Follows each frame.
    pub fn see(&mut self, game: Sighting) {
        self.last = game;
        let lag = self.paused_since.unwrap_or(game.clock).saturating_sub(game.played + self.paused_for);
        self.stood_still = self.stood_still.min(lag);
        self.behind = lag - self.stood_still;
        if self.behind <= MAX_BEHIND {
            self.last_in_step = game;
            self.late_since = None;
            self.downtime = 0;
        } else {
            self.late_since.get_or_insert(game.clock);
        }
    }

    /// As of the last frame, so the wait for a player who never came back does not count.
    pub fn verdict(&self, ending: Option<Ending>) -> Timing {
        if self.late_since.is_some() && !ending.is_some_and(|ending| self.ended_in_short_outage(ending)) {
            Timing::Behind
        } else if self.ran_ahead {
            Timing::Ahead
        } else {
            Timing::Kept
        }
    }

    fn may_be_backlog(&self, clock: Millis) -> bool {
        self.late_since.is_none_or(|since| clock <= since + BACKLOG_TIME)
    }

    fn ended_in_short_outage(&self, ending: Ending) -> bool {
        let (seen, end) = (self.last_in_step, self.last);
        self.may_be_backlog(end.clock)
            && match ending {
                // A score is no better for arriving late.
                Ending::ToppedOut => end.played - seen.played <= MAX_UNSEEN,
                // A time is, so it must also be what the pace that the server saw would give.
                Ending::Finished => {
                    let expected = (seen.clock * end.pieces).checked_div(seen.pieces);
                    end.clock - seen.clock <= MAX_UNSEEN + self.downtime
                        && end.played - seen.played <= MAX_UNSEEN.max(seen.played)
                        && expected.is_some_and(|time| time <= end.played + MAX_BEHIND)
                }
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A frame each second, with two pieces in it. The game runs at `percent` of the clock's speed.
    fn play(seconds: u64, percent: u64) -> Timekeeper {
        let mut keeper = Timekeeper::default();
        (1..=seconds).for_each(|second| keeper.see(at(1000 * second, 10 * percent * second, 2 * second)));
        keeper
    }

    fn at(clock: Millis, played: Millis, pieces: u64) -> Sighting {
        Sighting { clock, played, pieces }
    }

    fn is_kept(mut keeper: Timekeeper, end: Sighting, ending: Option<Ending>) -> bool {
        keeper.see(end);
        keeper.verdict(ending) == Timing::Kept
    }

    #[test]
    fn pauses_do_not_count_as_falling_behind() {
        for (clock, kept) in [(65_000, true), (65_001, false)] {
            let mut keeper = play(1, 100);
            keeper.set_paused(true, 1000, 1000);
            keeper.set_paused(true, 1000, 30_000);
            keeper.see(at(50_000, 1000, 2));
            assert_eq!(keeper.verdict(None), Timing::Kept);
            keeper.set_paused(false, 1000, 61_000);
            assert_eq!(is_kept(keeper, at(clock, 2000, 4), None), kept);
        }
    }

    #[test]
    fn pauses_that_each_arrive_a_little_late_do_not_add_up() {
        let mut keeper = Timekeeper::default();
        for round in 0..10 {
            keeper.set_paused(true, 1000 * (round + 1), 5000 * round + 2500);
            keeper.set_paused(false, 1000 * (round + 1), 5000 * (round + 1));
        }
        assert!(is_kept(keeper, at(51_000, 11_000, 20), None));
    }

    #[test]
    fn a_pause_does_not_excuse_the_slow_motion_before_it() {
        let mut keeper = play(30, 50);
        keeper.set_paused(true, 15_000, 30_000);
        keeper.set_paused(false, 15_000, 31_000);
        assert!(!is_kept(keeper, at(32_000, 16_000, 62), Some(Ending::ToppedOut)));
    }

    #[test]
    fn a_top_out_may_come_at_any_time_but_with_only_ten_seconds_unseen() {
        let kept = |played| is_kept(play(30, 100), at(500_000, played, 80), Some(Ending::ToppedOut));
        assert_eq!([kept(40_000), kept(40_001)], [true, false]);
    }

    #[test]
    fn a_sprint_may_end_in_an_outage_of_ten_seconds_at_the_pace_that_was_seen() {
        let kept = |seen, end| is_kept(play(seen, 100), end, Some(Ending::Finished));
        assert_eq!([kept(48, at(58_000, 50_000, 100)), kept(48, at(58_001, 50_000, 100))], [true, false]);
        assert_eq!([kept(42, at(51_000, 47_000, 100)), kept(42, at(51_000, 46_999, 100))], [true, false]);
        assert!(!kept(0, at(10_000, 6999, 100)));
    }

    #[test]
    fn slow_motion_is_behind_with_or_without_an_outage_at_its_end() {
        for (percent, outage) in [50, 80, 90].into_iter().flat_map(|percent| [(percent, 0), (percent, 4000)]) {
            for ending in [None, Some(Ending::ToppedOut), Some(Ending::Finished)] {
                let end = at(50_000 + outage, 500 * percent, 100);
                assert!(!is_kept(play(49, percent), end, ending), "{percent}%, {outage} ms, {ending:?}");
            }
        }
    }
}
