//! Garbage under the modern rules: how it arrives, is cancelled and rises.

use super::Srs;
use super::mode::Mode;
use crate::rules::{Ending, HEIGHT, Millis, Row};

impl Srs {
    /// Takes in rows from the opponent.
    pub fn receive(&mut self, rows: &[Row], now: Millis) {
        self.garbage.incoming.extend(rows);
        if let Some(Mode::League(league)) = self.mode.as_mut() {
            league.delay(rows.len(), now);
        }
    }

    /// How many rows the next lock would raise if it cleared nothing. `None` on plain terms, where that is all of them.
    pub fn ready(&self) -> Option<u8> {
        let Mode::League(league) = self.mode.as_ref()? else { return None };
        Some(league.ready(self.garbage.incoming.len()))
    }

    /// Attacks after a clear, and otherwise lets waiting rows rise. True if they push a cell off the field.
    pub(super) fn exchange_garbage(&mut self) -> bool {
        self.garbage.outgoing.clear();
        let (rows, waiting) = (self.cleared.count(), self.garbage.incoming.len());
        if rows == 0 {
            let later = self.garbage.incoming.split_off(self.ready().map_or(waiting, usize::from));
            let rising = std::mem::replace(&mut self.garbage.incoming, later);
            return self.raise(&rising);
        }
        let dug = self.cleared.within(self.shown.garbage);
        self.shown.garbage -= dug;
        let attack = self.shown.award.map_or(0, |award| award.attack(rows));
        let cancelled = self.garbage.incoming.drain(..attack.min(waiting)).count();
        self.garbage.send(Row::SOLID, attack - cancelled);
        self.counter.clear(self.shown.award, attack - cancelled, dug.into());
        if let Some(Mode::League(league)) = self.mode.as_mut() {
            league.keep(waiting - cancelled);
        }
        false
    }

    /// At the start, and after each lock. True if that pushes a cell off the field.
    pub(super) fn refill_cheese(&mut self) -> bool {
        let Some(Mode::Cheese(cheese)) = self.mode.as_mut() else { return false };
        let rows = cheese.refill(self.shown.garbage, self.cleared.count() > 0);
        self.raise(&rows)
    }

    /// Raises a row while a piece is in play. The piece stays where it is if it can, and otherwise rides on the stack.
    pub(super) fn raise_under_live(&mut self, row: Row, now: Millis) {
        let overflowed = self.raise(&[row]);
        let rides = !self.board.fits(self.live.piece());
        let pose = self.live.shifted(0, -i8::from(rides));
        if overflowed || !self.board.fits(pose.piece()) {
            self.ending = Some(Ending::ToppedOut);
            return;
        }
        // A piece that stays has fallen a row against the stack, so its last movement is no longer a turn.
        (self.live, self.kick) = (pose, self.kick.filter(|_| rides));
        let footing = self.footing();
        if let Some(timing) = &mut self.timing {
            timing.follow_stack(now, footing, rides);
        }
    }

    fn raise(&mut self, rows: &[Row]) -> bool {
        self.shown.garbage = (usize::from(self.shown.garbage) + rows.len()).min(2 * HEIGHT as usize) as u8;
        self.board.raise(rows)
    }
}
