//! The games of other servers that someone here watches. Each is fetched once, however many watch it.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

use super::PEER_TIMEOUT;
use super::broker::Broker;
use super::message::{Message, ServerId, To};
use crate::game::StateReceiver;
use crate::protocol::{Event, GameId, State};

/// How long to look for a game when some server does not answer.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct RemoteGames(HashMap<GameId, RemoteGame>);

struct RemoteGame {
    channel: watch::Sender<Option<State>>,
    /// The server that runs the game. `None` until its first state arrives.
    owner: Option<ServerId>,
    /// The servers that have not yet answered `NoSuchGame`.
    candidates: Vec<ServerId>,
    seq: u64,
    last_state_at: Instant,
}

impl RemoteGames {
    /// The channel closes without a state if no server has the game.
    pub fn watch(&mut self, broker: &Broker, game: GameId, candidates: Vec<ServerId>) -> Option<StateReceiver> {
        if !self.0.contains_key(&game) && !candidates.is_empty() {
            let channel = watch::Sender::new(None);
            self.0.insert(game, RemoteGame { channel, owner: None, candidates, seq: 0, last_state_at: Instant::now() });
            broker.send(To::All, Message::Watch(game));
        }
        Some(self.0.get(&game)?.channel.subscribe())
    }

    pub fn on_state(&mut self, from: ServerId, seq: u64, state: State) {
        let Some(remote) = self.0.get_mut(&state.id).filter(|remote| seq > remote.seq) else { return };
        (remote.owner, remote.seq, remote.last_state_at) = (Some(from), seq, Instant::now());
        remote.channel.send_if_modified(|shown| shown.replace(state) != Some(state));
        if state.event.is_some() {
            self.0.remove(&state.id);
        }
    }

    pub fn on_no_such_game(&mut self, from: ServerId, game: GameId) {
        let Some(remote) = self.0.get_mut(&game) else { return };
        remote.candidates.retain(|&candidate| candidate != from);
        if remote.owner.map_or(remote.candidates.is_empty(), |owner| owner == from) {
            remote.abort();
            self.0.remove(&game);
        }
    }

    pub fn on_server_left(&mut self, server: ServerId) {
        self.0.extract_if(|_, remote| remote.owner == Some(server)).for_each(|(_, remote)| remote.abort());
    }

    /// Asks again for each game that is still wanted.
    pub fn renew(&mut self, broker: &Broker) {
        self.0.retain(|&game, remote| {
            let timeout = if remote.owner.is_some() { PEER_TIMEOUT } else { SEARCH_TIMEOUT };
            let wanted = !remote.channel.is_closed() && remote.last_state_at.elapsed() < timeout;
            if wanted {
                broker.send(remote.owner.map_or(To::All, To::Server), Message::Watch(game));
            } else {
                remote.abort();
            }
            wanted
        });
    }
}

impl RemoteGame {
    fn abort(&self) {
        self.channel.send_modify(|state| state.iter_mut().for_each(|state| state.event = Some(Event::Aborted)));
    }
}
