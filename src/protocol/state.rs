//! A game's whole state, for those who only look at it.

use serde::{Deserialize, Serialize};

use super::{Event, GameId, Update};
use crate::rules::View;

/// Onlookers keep the last state that they were shown and are sent the difference, so one that is slow just skips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub id: GameId,
    pub opponent: Option<GameId>,
    pub view: View,
    /// How many pieces have entered; it tells a new piece from a moved one.
    pub pieces: u64,
    pub paused: bool,
    pub incoming: usize,
    pub event: Option<Event>,
}

impl State {
    /// What brings an onlooker from `shown` to this state; `None` if it is there already.
    pub fn since(&self, shown: Option<&State>) -> Option<Update> {
        let mut update = match shown {
            None => Update {
                id: Some(self.id),
                opponent: self.opponent,
                cleared: Vec::new(),
                ..Update::new_piece(&self.view, true)
            },
            Some(shown) if shown.pieces != self.pieces => Update::new_piece(&self.view, true),
            Some(shown) if shown.view.live != self.view.live => Update::moved(self.view.live),
            Some(_) => Update::default(),
        };
        let (paused, incoming) = shown.map_or((false, 0), |shown| (shown.paused, shown.incoming));
        update.paused = (paused != self.paused).then_some(self.paused);
        update.incoming = (incoming != self.incoming).then_some(self.incoming);
        update.event = self.event;
        (update != Update::default()).then_some(update)
    }
}
