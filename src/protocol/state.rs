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
    /// How many boards the player has been sent; it tells a lock from a move.
    pub boards: u64,
    pub paused: bool,
    pub incoming: usize,
    pub event: Option<Event>,
    /// The time of a finished sprint.
    pub ms: Option<u64>,
}

impl State {
    /// What brings an onlooker from `shown` to this state; `None` if it is there already.
    pub fn since(&self, shown: Option<&State>) -> Option<Update> {
        let mut update = match shown {
            None => Update {
                id: Some(self.id),
                opponent: self.opponent,
                cleared: Vec::new(),
                award: None,
                ..Update::new_piece(&self.view, true)
            },
            Some(shown) if shown.boards != self.boards => Update::new_piece(&self.view, true),
            Some(shown) if shown.view.modern != self.view.modern => Update::entered(&self.view),
            Some(shown) if shown.view.live != self.view.live => Update::moved(self.view.live),
            Some(_) => Update::default(),
        };
        let (paused, incoming) = shown.map_or((false, 0), |shown| (shown.paused, shown.incoming));
        update.paused = (paused != self.paused).then_some(self.paused);
        update.incoming = (incoming != self.incoming).then_some(self.incoming);
        if shown.is_some_and(|shown| shown.view.score != self.view.score) {
            update.score = Some(self.view.score);
        }
        (update.event, update.ms) = (self.event, self.ms);
        (update != Update::default()).then_some(update)
    }
}
