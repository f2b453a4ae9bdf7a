//! This server as a member of the cluster: one task that handles every incoming message and every timer.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::RETRY_INTERVAL;
use super::broker::Broker;
use super::lists::Lists;
use super::message::{Envelope, Games, Handshake, MatchId, Message, To};
use super::pairing::{Action, Pairing};
use super::peers::Peers;
use super::relay::Relay;
use super::remote_games::RemoteGames;
use super::shared_games::SharedGames;
use crate::game::StateReceiver;
use crate::lobby::registry::Registry;
use crate::lobby::rooms::Rooms;
use crate::protocol::GameId;

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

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
    lists: Lists,
    remote_games: RemoteGames,
    shared_games: SharedGames,
    pairing: Pairing,
    relays: HashMap<MatchId, Relay>,
    matches: JoinSet<MatchId>,
}

impl Node {
    pub fn new(broker: Arc<Broker>, registry: Arc<Registry>, rooms: Arc<Rooms>, peers: Peers) -> Node {
        Node {
            pairing: Pairing::new(rooms.clone(), rand::random()),
            broker,
            registry,
            rooms,
            started: Instant::now(),
            peers,
            lists: Lists::new(),
            remote_games: RemoteGames::default(),
            shared_games: SharedGames::default(),
            relays: HashMap::new(),
            matches: JoinSet::new(),
        }
    }

    pub async fn run(mut self, mut incoming: mpsc::Receiver<Envelope>, mut requests: mpsc::Receiver<Request>) {
        let mut arrivals = self.rooms.arrivals();
        let [mut retries, mut heartbeats] = [RETRY_INTERVAL, HEARTBEAT_INTERVAL].map(interval);
        retries.set_missed_tick_behavior(MissedTickBehavior::Skip);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let round = self.lists.due();
            tokio::select! {
                Some(envelope) = incoming.recv() => self.receive(envelope),
                Some(request) = requests.recv() => match request {
                    Request::List(reply) => self.lists.request(reply),
                    Request::Watch(game, reply) => {
                        let _ = reply.send(self.remote_games.watch(&self.broker, game, self.peers.responsive()));
                    }
                },
                Ok(arrival) = arrivals.recv() => self.pairing.announce(&[arrival]),
                Some(Ok(match_id)) = self.matches.join_next() => {
                    self.relays.remove(&match_id);
                    self.pairing.ended(match_id);
                }
                () = self.broker.connected() => {
                    self.broker.probe();
                    self.heartbeat();
                }
                _ = heartbeats.tick() => self.heartbeat(),
                _ = retries.tick() => {
                    self.pairing.retry(self.started.elapsed());
                    self.remote_games.renew(&self.broker);
                    self.peers.remove_expired();
                    self.lists.remove_expired(&self.peers);
                    self.shared_games.remove_expired();
                }
                () = sleep_until(round.unwrap_or(self.started)), if round.is_some() => {
                    self.lists.advance(&self.broker, &self.peers);
                }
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
        if self.peers.on_message(from) {
            // A newcomer need not wait a second to learn of this server.
            reply(Message::Heartbeat);
        }
        match message {
            Message::Heartbeat => {}
            Message::Goodbye => {
                self.peers.on_goodbye(from);
                self.remote_games.on_server_left(from);
                self.relays.retain(|_, relay| relay.peer != from);
            }
            Message::ListGames { round } => reply(Message::Games { round, games: self.registry.newest() }),
            Message::Games { round, games } => self.lists.on_games(from, round, games),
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
