//! What a timed game tells its player.

use super::{FromTimed, TimedGame};
use crate::engine::Arrival;
use crate::game::Player;
use crate::protocol::timed::{Progress, ToTimed};
use crate::protocol::{ToPlayer, Update};
use crate::rules::Millis;
use crate::wasm;

/// A page needs no answer to each frame, only a sign of life and a point to roll back to.
const ACK_SPACING: Millis = 400;

impl TimedGame {
    pub(super) fn acknowledge(&mut self, arriving: Vec<Arrival>, player: &mut impl Player<FromTimed>) {
        let mut message = self.message(None);
        message.progress.arriving = arriving;
        self.next_ack = message.progress.clock + ACK_SPACING;
        player.send(&ToPlayer::Timed(&message));
    }

    pub(super) fn correction(&mut self) -> ToTimed {
        let mut message = self.message(Some(Update::whole(&self.state())));
        message.progress.arriving = self.authority.timeline.arriving.iter().cloned().collect();
        message.progress.snapshot = self.predicts.then(|| self.engine().to_snapshot()).flatten();
        message.engine = self.predicts.then(wasm::version);
        self.awaits_sync = self.predicts;
        message
    }

    /// Adds what a connection's first message has.
    pub(super) fn introduce(&self, message: ToTimed) -> ToTimed {
        ToTimed { setup: Some(self.setup.clone()), token: Some(self.token), pace: self.pace, ..message }
    }

    pub(super) fn message(&self, state: Option<Update>) -> ToTimed {
        let (ack, discarded, at, clock) = (self.keys, self.discarded, self.engine().now(), self.clock());
        let progress =
            Progress { ack, discarded, at, clock, watched: self.witnesses.is_watched(), ..Progress::default() };
        ToTimed { state, progress, ..ToTimed::default() }
    }
}
