//! All that can be seen of a game at one moment.

use super::{Event, GameId, Name};
use crate::engine::Engine;
use crate::rules::srs::Tally;
use crate::rules::{Change, Millis, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub id: GameId,
    pub name: Option<Name>,
    /// The name is an owned one or looks like one, and the game has no key.
    pub guest: bool,
    pub opponent: Option<GameId>,
    pub view: View,
    /// How many pieces have locked. It tells a lock from a move.
    pub locks: u64,
    pub tally: Option<Tally>,
    pub paused: bool,
    pub incoming: usize,
    /// How many of those rows may rise. Only a match on league terms has it.
    pub ready: Option<u8>,
    /// A timed player's connection is down, and the game waits.
    pub reconnecting: bool,
    pub event: Option<Event>,
    /// The time of a finished game, or of a survival at its top-out.
    pub ms: Option<Millis>,
}

impl State {
    pub fn of(engine: &Engine, id: GameId, opponent: Option<GameId>) -> State {
        State {
            id,
            name: None,
            guest: false,
            opponent,
            view: engine.view(),
            locks: engine.locks(),
            tally: engine.tally(),
            paused: engine.is_paused(),
            incoming: engine.incoming(),
            ready: engine.ready(),
            reconnecting: false,
            event: engine.ending().map(Event::from),
            ms: engine.final_time(),
        }
    }

    /// The change to the piece whose message covers all those since `earlier`.
    pub(super) fn change_since(&self, earlier: Option<&State>) -> Option<Change> {
        let can_hold = |state: &State| state.view.modern.map(|modern| modern.can_hold);
        match earlier.filter(|earlier| earlier.id == self.id) {
            None => Some(Change::Started),
            Some(earlier) if earlier.locks != self.locks => Some(Change::Locked),
            Some(earlier) if can_hold(earlier) != can_hold(self) => Some(Change::Held),
            Some(earlier) => (earlier.view.live != self.view.live).then_some(Change::Moved),
        }
    }
}
