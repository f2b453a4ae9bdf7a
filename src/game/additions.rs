//! What a game can have besides its player: a name, opponents, a pace, watchers and a recording.
//! A plain `/ws` has none.

use tracing::debug;

use super::{Opponent, Pacer, Recorder, Watchers};
use crate::engine::{Engine, Input};
use crate::protocol::{GameId, Name, State, ToPlayer, quoted};
use crate::rules::Millis;

#[derive(Default)]
pub struct Additions {
    pub name: Option<Box<Name>>,
    pub opponent: Option<Box<Opponent>>,
    pub pacer: Option<Box<Pacer>>,
    pub watchers: Watchers,
    pub recorder: Option<Box<Recorder>>,
    /// How many times `sync` has been answered.
    pub syncs: u32,
}

impl Additions {
    pub fn state(&self, engine: &Engine, id: GameId) -> State {
        let state = State::of(engine, id, self.opponent.as_ref().and_then(|opponent| opponent.link.seat.opponent));
        State { name: self.name.as_deref().copied(), ..state }
    }

    pub fn next_sync(&mut self) -> ToPlayer<'static> {
        self.syncs = self.syncs.wrapping_add(1);
        ToPlayer::Sync(self.syncs)
    }

    pub fn record(&mut self, time: Millis, input: &Input) {
        if let Some(recorder) = &mut self.recorder {
            recorder.input(time, input);
        }
    }

    pub fn ignore(&mut self, word: &str) {
        debug!("ignored: {} is not a key", quoted(word));
        if let Some(recorder) = &mut self.recorder {
            recorder.ignored.add(word);
        }
    }

    /// Tells each of them of a change.
    pub fn publish(&mut self, state: &State, engine: &Engine) {
        self.watchers.publish(state);
        if let Some(opponent) = &mut self.opponent {
            opponent.report(state, engine);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.observe(state, engine);
        }
    }
}
