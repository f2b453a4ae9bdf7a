//! What a game's mode does at a lock, and as time passes.

use super::league::League;
use super::mode::Mode;
use super::{MAX_LEVEL, Srs};
use crate::rules::{Change, Ending, Millis};

impl Srs {
    /// When the mode will next do something by itself.
    pub(super) fn mode_due(&self) -> Option<Millis> {
        match self.mode.as_ref()? {
            Mode::Sprint { .. } | Mode::Cheese(_) => None,
            Mode::Ultra { ends_at: time } | Mode::Survival { rises_at: time, .. } => Some(*time),
            Mode::League(league) => league.due().into_iter().chain(League::level_up_at(self.shown.level)).min(),
        }
    }

    /// Does one thing that is [due](Srs::mode_due) at `now`.
    pub(super) fn tick_mode(&mut self, now: Millis) -> Option<Change> {
        match self.mode.as_mut()? {
            Mode::Sprint { .. } | Mode::Cheese(_) => None,
            Mode::Ultra { .. } => {
                self.ending = Some(Ending::Finished);
                Some(Change::TimeUp)
            }
            Mode::Survival { gap, rises_at, holes } => {
                *rises_at += *gap;
                let row = holes.deal();
                self.raise_under_live(row, now);
                Some(Change::Risen)
            }
            Mode::League(league) if league.due() == Some(now) => {
                league.release(now);
                Some(Change::Incoming)
            }
            Mode::League(_) => {
                self.shown.level += 1;
                Some(Change::Level)
            }
        }
    }

    /// Only a marathon, a sprint and a match on plain terms take their level from the rows cleared.
    pub(super) fn level_up(&mut self) {
        if matches!(self.mode.as_ref(), None | Some(Mode::Sprint { .. })) {
            self.shown.level = (u32::from(self.first_level) + self.lines / 10).min(MAX_LEVEL.into()) as u8;
        }
    }

    /// Whether the last lock has finished the game.
    pub(super) fn is_goal_reached(&self) -> bool {
        matches!(self.mode.as_ref(), Some(&Mode::Sprint { rows }) if self.lines >= rows) || self.remaining() == Some(0)
    }

    pub fn is_survival(&self) -> bool {
        matches!(self.mode, Some(Mode::Survival { .. }))
    }

    /// The rows of cheese that are still to be cleared.
    pub(super) fn remaining(&self) -> Option<u16> {
        let Mode::Cheese(cheese) = self.mode.as_ref()? else { return None };
        Some(cheese.to_come + u16::from(self.shown.garbage))
    }
}
