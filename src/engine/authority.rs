//! The server's side of a timed game: how far it believes the player's stamps, and when rows arrive.
//!
//! `clock` is the time since the game began. It runs through pauses, because a `resume` may be held up on its way, and
//! the keys behind it must still be believed.

use super::{Arrival, Engine, Timeline};
use crate::rules::{Millis, Row};

/// How far a stamp may be ahead of the server's clock.
pub const MAX_LEAD: Millis = 1000;
/// How far a game in a match may fall behind before the server plays on for it.
pub const MAX_LAG: Millis = 5000;
/// The page started one trip after the server, and so learns of rows at about the time when they were sent. This much
/// more covers the jitter, so that the page need not roll back.
const ROWS_NOTICE: Millis = 200;

pub struct Authority {
    pub timeline: Timeline,
    last_stamp: Millis,
    /// The server has played this far without the player.
    played_on_to: Millis,
}

impl Authority {
    pub fn new(engine: Engine) -> Authority {
        Authority { timeline: Timeline::new(engine), last_stamp: 0, played_on_to: 0 }
    }

    /// The time that a stamp counts as. `None` if the server has already played past it.
    pub fn believe(&mut self, stamp: Millis, clock: Millis) -> Option<Millis> {
        if !self.timeline.engine.is_paused() {
            self.last_stamp = stamp.min(clock + MAX_LEAD).max(self.last_stamp);
        }
        Some(self.last_stamp).filter(|&time| time >= self.played_on_to)
    }

    /// The time that a game in a match must now be advanced to. Earlier stamps are too late from here on.
    pub fn play_on(&mut self, clock: Millis) -> Millis {
        self.played_on_to = clock.saturating_sub(MAX_LAG);
        self.played_on_to
    }

    /// Gives rows a time that the game has not reached.
    pub fn schedule(&mut self, rows: Vec<Row>, clock: Millis) -> Arrival {
        let arrival = (clock.max(self.timeline.engine.now()) + ROWS_NOTICE, rows);
        self.timeline.arriving.push_back(arrival.clone());
        arrival
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Key, Pieces, Setup};
    use crate::rules::Ruleset;

    fn authority() -> Authority {
        Authority::new(Engine::new(&Setup::new(Ruleset::Srs, Pieces::Seed(1))))
    }

    #[test]
    fn a_stamp_counts_as_no_less_than_the_last_and_no_more_than_a_second_ahead() {
        let mut game = authority();
        let times = [300, 200, 1500, 1501, Millis::MAX, 0].map(|stamp| game.believe(stamp, 500).unwrap());
        assert_eq!(times, [300, 300, 1500, 1500, 1500, 1500]);
    }

    #[test]
    fn a_stamp_from_before_the_server_played_on_is_too_late() {
        let mut game = authority();
        assert_eq!(game.play_on(7000), 2000);
        assert_eq!([1999, 2000, 5].map(|stamp| game.believe(stamp, 7000)), [None, Some(2000), Some(2000)]);
    }

    #[test]
    fn no_stamp_moves_a_paused_game() {
        let mut game = authority();
        game.timeline.press(Key::Pause).unwrap();
        assert_eq!(game.believe(4000, 9000), Some(0));
    }
}
