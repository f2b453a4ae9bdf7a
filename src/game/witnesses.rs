//! All who follow a game besides its player: its watchers, its opponent and its recorder. A plain `/ws` has none.

use tracing::debug;

use super::{Link, Recorder, Watchers};
use crate::engine::{Engine, Input, Key};
use crate::protocol::{Event, GameId, Identity, State, ToPlayer, quoted};
use crate::rules::Millis;

pub struct Witnesses {
    pub id: GameId,
    identity: Option<Box<Identity>>,
    pub watchers: Watchers,
    pub opponent: Option<Box<Link>>,
    pub recorder: Option<Box<Recorder>>,
    /// A timed player's connection is down.
    pub reconnecting: bool,
    /// How many times `sync` has been answered.
    syncs: u32,
}

impl Witnesses {
    pub fn new(id: GameId, identity: Option<Identity>) -> Witnesses {
        Witnesses {
            id,
            identity: identity.map(Box::new),
            watchers: Watchers::default(),
            opponent: None,
            recorder: None,
            reconnecting: false,
            syncs: 0,
        }
    }

    pub fn state(&self, engine: &Engine) -> State {
        let opponent = self.opponent.as_deref().and_then(Link::sole_opponent).map(|seat| seat.game);
        let shown = self.opponent.as_deref().and_then(Link::shown);
        let identity = shown.as_ref().or(self.identity.as_deref());
        let (name, guest) = (identity.map(|identity| identity.name), identity.is_some_and(Identity::is_guest));
        State { name, guest, reconnecting: self.reconnecting, ..State::of(engine, self.id, opponent) }
    }

    /// Tells them all of a change, and returns the new state.
    pub fn publish(&mut self, engine: &Engine) -> State {
        self.tell(self.state(engine), engine)
    }

    /// Tells them all how the game has ended, and returns its last state.
    pub fn end(&mut self, event: Event, engine: &Engine) -> State {
        self.tell(State { event: Some(event), ..self.state(engine) }, engine)
    }

    fn tell(&mut self, state: State, engine: &Engine) -> State {
        self.watchers.publish(&state);
        // The recorder comes before the opponent, so that whoever learns of the end finds the result on its way.
        if let Some(recorder) = &mut self.recorder {
            recorder.observe(&state, engine);
        }
        if let Some(opponent) = &mut self.opponent {
            opponent.report(&state, engine);
        }
        state
    }

    /// Answers the first watcher.
    pub fn show_to_watchers(&mut self, engine: &Engine) {
        self.watchers.start(&self.state(engine));
    }

    pub fn is_watched(&self) -> bool {
        self.opponent.is_some() || self.watchers.is_watched()
    }

    /// A match cannot pause.
    pub fn allows(&self, key: Key) -> bool {
        self.opponent.is_none() || !matches!(key, Key::Pause | Key::Resume)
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

    pub fn next_sync(&mut self) -> ToPlayer<'static> {
        self.syncs = self.syncs.wrapping_add(1);
        ToPlayer::Sync(self.syncs)
    }
}
