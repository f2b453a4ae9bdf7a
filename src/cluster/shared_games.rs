//! Sends this server's games to the servers whose watchers ask for them, for as long as they keep asking.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};

use super::broker::Broker;
use super::message::{Message, ServerId, To};
use super::{MIN_STATE_INTERVAL, PEER_TIMEOUT};
use crate::game::StateReceiver;
use crate::lobby::registry::Registry;
use crate::protocol::{Event, GameId, State};

/// How long one request keeps a game's changes coming.
const WATCH_DURATION: Duration = Duration::from_secs(2);

/// When each server last asked for each game.
#[derive(Default)]
pub struct SharedGames(HashMap<(ServerId, GameId), watch::Sender<Instant>>);

impl SharedGames {
    pub fn on_watch(&mut self, broker: &Arc<Broker>, registry: &Registry, peer: ServerId, game: GameId) {
        if self.0.get(&(peer, game)).is_some_and(|asked| asked.send(Instant::now()).is_ok()) {
            return;
        }
        let Some(states) = registry.watch(game) else {
            return broker.send(To::Server(peer), Message::NoSuchGame(game));
        };
        let (asked, requests) = watch::channel(Instant::now());
        self.0.insert((peer, game), asked);
        let broker = broker.clone();
        tokio::spawn(send_states(states, requests, move |state| {
            broker.send(To::Server(peer), Message::State(Box::new(state)))
        }));
    }

    pub fn remove_expired(&mut self) {
        self.0.retain(|_, asked| !asked.is_closed());
    }
}

/// Keeps running after the requests stop and after the game ends, so that a watcher whose link was down for a while
/// still learns how the game ended.
async fn send_states(mut states: StateReceiver, mut requests: watch::Receiver<Instant>, send: impl Fn(State)) {
    let _ = states.wait_for(Option::is_some).await;
    let mut gone = false;
    loop {
        let asked = *requests.borrow_and_update();
        let Some(state) = *states.borrow_and_update() else { return };
        send(State { event: state.event.or(gone.then_some(Event::Left)), ..state });
        sleep(MIN_STATE_INTERVAL).await;
        let until = asked + WATCH_DURATION;
        let changed = async {
            let gone = states.changed().await.is_err();
            if Instant::now() < until { gone } else { std::future::pending().await }
        };
        tokio::select! {
            Ok(()) = requests.changed() => {}
            closed = changed, if !gone && state.event.is_none() => gone = closed,
            () = sleep_until(asked + PEER_TIMEOUT + WATCH_DURATION) => return,
        }
    }
}
