//! The games of other servers that someone here watches. Each is fetched once, however many watch it.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

use super::SILENCE;
use super::broker::Broker;
use super::message::{Message, ServerId, To};
use crate::game::StateReceiver;
use crate::protocol::{Event, GameId, State};

/// How long to look for a game when some server does not answer.
const SEARCH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Following(HashMap<GameId, Followed>);

struct Followed {
    channel: watch::Sender<Option<State>>,
    /// `None` while it is being looked for.
    owner: Option<ServerId>,
    /// The servers that may yet turn out to have it.
    candidates: Vec<ServerId>,
    seq: u64,
    heard: Instant,
}

impl Following {
    /// The window closes without a state if no server has the game.
    pub fn watch(&mut self, broker: &Broker, game: GameId, candidates: Vec<ServerId>) -> Option<StateReceiver> {
        if !self.0.contains_key(&game) && !candidates.is_empty() {
            let channel = watch::Sender::new(None);
            self.0.insert(game, Followed { channel, owner: None, candidates, seq: 0, heard: Instant::now() });
            broker.send(To::All, Message::Watch(game));
        }
        Some(self.0.get(&game)?.channel.subscribe())
    }

    pub fn hear_state(&mut self, from: ServerId, seq: u64, state: State) {
        let Some(followed) = self.0.get_mut(&state.id).filter(|followed| seq > followed.seq) else { return };
        (followed.owner, followed.seq, followed.heard) = (Some(from), seq, Instant::now());
        followed.channel.send_if_modified(|shown| shown.replace(state) != Some(state));
        if state.event.is_some() {
            self.0.remove(&state.id);
        }
    }

    pub fn hear_denial(&mut self, from: ServerId, game: GameId) {
        let Some(followed) = self.0.get_mut(&game) else { return };
        followed.candidates.retain(|&candidate| candidate != from);
        if followed.owner.map_or(followed.candidates.is_empty(), |owner| owner == from) {
            followed.abort();
            self.0.remove(&game);
        }
    }

    pub fn lose(&mut self, server: ServerId) {
        self.0.extract_if(|_, followed| followed.owner == Some(server)).for_each(|(_, followed)| followed.abort());
    }

    /// Asks again for each game that is still wanted.
    pub fn renew(&mut self, broker: &Broker) {
        self.0.retain(|&game, followed| {
            let patience = if followed.owner.is_some() { SILENCE } else { SEARCH };
            let wanted = !followed.channel.is_closed() && followed.heard.elapsed() < patience;
            if wanted {
                broker.send(followed.owner.map_or(To::All, To::Server), Message::Watch(game));
            } else {
                followed.abort();
            }
            wanted
        });
    }
}

impl Followed {
    fn abort(&self) {
        self.channel.send_modify(|state| state.iter_mut().for_each(|state| state.event = Some(Event::Aborted)));
    }
}
