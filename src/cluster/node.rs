//! This server as a member of the cluster: one task that handles every incoming message and every timer.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;

use futures_util::{Stream, StreamExt};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::RETRY_INTERVAL;
use super::broker::Broker;
use super::message::{Envelope, Handshake, MatchId, Message, To};
use super::pairing::{Action, Pairing};
use super::peers::{Games, Peers};
use super::relay::Relay;
use super::remote_games::RemoteGames;
use super::shared_games::SharedGames;
use crate::game::StateReceiver;
use crate::lobby::registry::Registry;
use crate::lobby::rooms::Rooms;
use crate::protocol::GameId;

/// What a watcher on this server asks of the other servers.
pub enum Request {
    List(oneshot::Sender<Games>),
    Watch(GameId, oneshot::Sender<Option<StateReceiver>>),
}

pub struct Node {
    broker: Arc<Broker>,
    registry: Arc<Registry>,
    rooms: Arc<Rooms>,
    started: Instant,
    peers: Peers,
    remote_games: RemoteGames,
    shared_games: SharedGames,
    pairing: Pairing,
    relays: HashMap<MatchId, Relay>,
    matches: JoinSet<MatchId>,
}

impl Node {
    pub fn new(broker: Arc<Broker>, registry: Arc<Registry>, rooms: Arc<Rooms>) -> Node {
        let (remote_games, shared_games, relays, matches) = Default::default();
        let (pairing, peers) = (Pairing::new(rooms.clone(), rand::random()), Peers::new());
        Node {
            broker,
            registry,
            rooms,
            started: Instant::now(),
            peers,
            remote_games,
            shared_games,
            pairing,
            relays,
            matches,
        }
    }

    pub async fn run(mut self, incoming: impl Stream<Item = Envelope>, mut requests: mpsc::Receiver<Request>) {
        let (mut incoming, mut arrivals) = (pin!(incoming), self.rooms.arrivals());
        let [mut retries, mut heartbeats] = [RETRY_INTERVAL, 2 * RETRY_INTERVAL].map(interval);
        retries.set_missed_tick_behavior(MissedTickBehavior::Skip);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let round = self.peers.due();
            tokio::select! {
                Some(envelope) = incoming.next() => self.receive(envelope),
                Some(request) = requests.recv() => match request {
                    Request::List(reply) => self.peers.ask(reply),
                    Request::Watch(game, reply) => {
                        let _ = reply.send(self.remote_games.watch(&self.broker, game, self.peers.responsive()));
                    }
                },
                Ok(arrival) = arrivals.recv() => self.pairing.announce(&[arrival]),
                Some(Ok(match_id)) = self.matches.join_next() => {
                    self.relays.remove(&match_id);
                    self.pairing.ended(match_id);
                }
                () = self.broker.connected() => self.heartbeat(),
                _ = heartbeats.tick() => self.heartbeat(),
                _ = retries.tick() => {
                    self.pairing.retry(self.started.elapsed());
                    self.remote_games.renew(&self.broker);
                    self.peers.remove_expired();
                    self.shared_games.remove_expired();
                }
                () = sleep_until(round.unwrap_or(self.started)), if round.is_some() => self.peers.advance(&self.broker),
            }
            self.act_on_pairing();
        }
    }

    fn heartbeat(&mut self) {
        self.broker.send(To::All, Message::Heartbeat);
        self.pairing.announce(&self.rooms.waiting());
    }

    fn receive(&mut self, Envelope { from, seq, message, .. }: Envelope) {
        let reply = |message| self.broker.send(To::Server(from), message);
        if self.peers.heard(from) {
            // A newcomer need not wait a second to learn of this server.
            reply(Message::Heartbeat);
        }
        match message {
            Message::Heartbeat => {}
            Message::Goodbye => {
                self.peers.forget(from);
                self.remote_games.on_server_left(from);
                self.relays.retain(|_, relay| relay.peer != from);
            }
            Message::ListGames { round } => reply(Message::Games { round, games: self.registry.newest() }),
            Message::Games { round, games } => self.peers.on_games(from, round, games),
            Message::Watch(game) => self.shared_games.on_watch(&self.broker, &self.registry, from, game),
            Message::State(state) => self.remote_games.on_state(from, seq, *state),
            Message::NoSuchGame(game) => self.remote_games.on_no_such_game(from, game),
            Message::Pairing(handshake) => self.pairing.receive(from, handshake, self.started.elapsed()),
            Message::Report { match_id, report } => match self.relays.get_mut(&match_id) {
                Some(relay) if relay.peer == from => relay.deliver(seq, *report),
                _ if self.pairing.knows(match_id) => {}
                _ => reply(Message::Pairing(Handshake::NoSuchMatch(match_id))),
            },
        }
    }

    fn act_on_pairing(&mut self) {
        for action in self.pairing.actions.drain(..) {
            match action {
                Action::Send(to, handshake) => self.broker.send(to, Message::Pairing(handshake)),
                Action::Start(match_id, peer, link) => {
                    let (relay, task) = Relay::start(self.broker.clone(), match_id, peer, link);
                    self.relays.insert(match_id, relay);
                    self.matches.spawn(task);
                }
                Action::Abort(match_id) => drop(self.relays.remove(&match_id)),
            }
        }
    }
}
