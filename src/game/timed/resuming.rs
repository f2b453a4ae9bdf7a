//! Takes a timed solo game through a restart of its server.

use std::time::{Duration, SystemTime};

use super::TimedGame;
use crate::contest::timekeeper::Timekeeper;
use crate::engine::recording::unpack;
use crate::engine::{Goal, Input};
use crate::game::Witnesses;
use crate::game::paused::{PausedGame, Progress};
use crate::rules::Millis;

impl TimedGame {
    pub(super) fn progress(&self) -> Progress {
        let reading = self.timekeeper.reading();
        let heard = SystemTime::now() - Duration::from_millis(self.clock() - reading.clock);
        Progress { pace: self.pace, predicts: self.predicts, heard, reading }
    }

    /// Plays the game's inputs again, which also brings its recorder up to date.
    pub fn resume(paused: &PausedGame, witnesses: Witnesses) -> TimedGame {
        let Progress { pace, predicts, heard, reading } = paused.progress;
        let mut game = TimedGame::new(paused.token, &paused.setup, pace, predicts, witnesses);
        for (time, input) in unpack(&paused.inputs) {
            game.skip_to(time);
            if let Input::Key(key) = input {
                game.keys += 1;
                game.press(key);
            }
        }
        game.skip_to(reading.played);

        let downtime = heard.elapsed().unwrap_or_default().as_millis() as Millis;
        let is_race = paused.setup.goal != Goal::Endless;
        game.timekeeper = Timekeeper::resume(reading, game.engine(), downtime, is_race);
        game.clock_at_start = reading.clock + downtime;
        game.witnesses.reconnecting = true;
        game
    }

    fn skip_to(&mut self, time: Millis) {
        self.authority.believe(time, time);
        self.advance(time);
    }
}
