//! When turns end, and how the two games of a match keep in step.

use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::engine::Pace;
use crate::protocol::State;
use crate::rules::Millis;

#[derive(Clone, Copy, Debug)]
pub struct TurnClock {
    /// Turns in a second of time played.
    pub pace: Pace,
    /// The real time that a player may take over one piece.
    pub think: Duration,
}

/// The turns of one game.
pub struct Turns {
    pub clock: TurnClock,
    /// The time played at which the game is aborted.
    pub(super) limit: Millis,
    /// `None` in a solo game.
    pub(super) rendezvous: Option<Rendezvous>,
}

impl Turns {
    pub fn alone(clock: TurnClock, limit: Duration) -> Turns {
        Turns { clock, limit: limit.as_millis().try_into().unwrap_or(Millis::MAX), rendezvous: None }
    }

    /// For the two games of a match.
    pub fn in_step(clock: TurnClock, limit: Duration) -> [Turns; 2] {
        let (to_first, from_second) = unbounded_channel();
        let (to_second, from_first) = unbounded_channel();
        [Rendezvous { to: to_second, from: from_second }, Rendezvous { to: to_first, from: from_first }]
            .map(|rendezvous| Turns { rendezvous: Some(rendezvous), ..Turns::alone(clock, limit) })
    }

    /// The first turn is 1. `None` if it would end after the limit. Rounding does not add up from turn to turn.
    pub(super) fn end_of(&self, turn: u64) -> Option<Millis> {
        Some(turn * 1000 / u64::from(self.clock.pace.pieces_a_second())).filter(|&time| time <= self.limit)
    }
}

pub struct Rendezvous {
    to: UnboundedSender<State>,
    from: UnboundedReceiver<State>,
}

impl Rendezvous {
    /// Waits until the other game has called this as often, and returns its state. `None` if it is gone.
    pub async fn swap(&mut self, own: State) -> Option<State> {
        let _ = self.to.send(own);
        self.from.recv().await
    }
}
