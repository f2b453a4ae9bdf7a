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
use super::message::{Envelope, Games, Handshake, MatchId, Message, ServerId, To, TokenStatus, TunnelItem};
use super::pairing::{Action, Pairing};
use super::peers::Peers;
use super::relay::Relay;
use super::remote_games::RemoteGames;
use super::shared_games::SharedGames;
use super::token_searches::TokenSearches;
use super::tunnel::{TunnelEnd, Tunnels};
use crate::game::StateReceiver;
use crate::lobby::Lobby;
use crate::lobby::rejoins::Found;
use crate::protocol::{GameId, Token};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

/// What a client of this server asks of the other servers.
pub enum Request {
    List(oneshot::Sender<Games>),
    Watch(GameId, oneshot::Sender<Option<StateReceiver>>),
    FindToken(Token, oneshot::Sender<Found<ServerId>>),
    Tunnel(ServerId, oneshot::Sender<TunnelEnd>),
}

pub struct Node {
    broker: Arc<Broker>,
    lobby: Arc<Lobby>,
    started: Instant,
    peers: Peers,
    lists: Lists,
    remote_games: RemoteGames,
    shared_games: SharedGames,
    token_searches: TokenSearches,
    tunnels: Tunnels,
    pairing: Pairing,
    relays: HashMap<MatchId, Relay>,
    matches: JoinSet<MatchId>,
}

impl Node {
    pub fn new(broker: Arc<Broker>, lobby: Arc<Lobby>, peers: Peers) -> Node {
        Node {
            pairing: Pairing::new(lobby.rooms.clone(), rand::random()),
            broker,
            lobby,
            started: Instant::now(),
            peers,
            lists: Lists::new(),
            remote_games: RemoteGames::default(),
            shared_games: SharedGames::default(),
            token_searches: TokenSearches::default(),
            tunnels: Tunnels::default(),
            relays: HashMap::new(),
            matches: JoinSet::new(),
        }
    }

    pub async fn run(mut self, mut incoming: mpsc::Receiver<Envelope>, mut requests: mpsc::Receiver<Request>) {
        let mut arrivals = self.lobby.rooms.arrivals();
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
                    Request::FindToken(token, reply) => {
                        self.token_searches.start(&self.broker, token, self.peers.all(), reply);
                    }
                    Request::Tunnel(peer, reply) => drop(reply.send(self.tunnels.open(&self.broker, peer, rand::random(), 0))),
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
                    self.token_searches.remove_expired();
                    self.tunnels.remove_closed();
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
        self.pairing.announce(&self.lobby.rooms.waiting());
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
                self.tunnels.on_server_left(from);
                self.relays.retain(|_, relay| relay.peer != from);
            }
            Message::ListGames { round } => reply(Message::Games { round, games: self.lobby.registry.newest() }),
            Message::Games { round, games } => self.lists.on_games(from, round, games),
            Message::Watch(game) => self.shared_games.on_watch(&self.broker, &self.lobby.registry, from, game),
            Message::State(state) => self.remote_games.on_state(from, seq, *state),
            Message::NoSuchGame(game) => self.remote_games.on_no_such_game(from, game),
            Message::Pairing(handshake) => self.pairing.receive(from, handshake, self.started.elapsed()),
            Message::Report { match_id, report } => match self.relays.get_mut(&match_id) {
                Some(relay) if relay.peer == from => relay.deliver(seq, *report),
                _ if self.pairing.knows(match_id) => {}
                _ => reply(Message::Pairing(Handshake::NoSuchMatch(match_id))),
            },
            Message::FindToken { search, token } => {
                let status = match self.lobby.rejoins.find(token) {
                    Found::Running(_) => TokenStatus::Running,
                    Found::Ended(event) => TokenStatus::Spent(event),
                    Found::Unknown => TokenStatus::Unknown,
                };
                reply(Message::TokenIs { search, status });
            }
            Message::TokenIs { search, status } => self.token_searches.on_answer(from, search, status),
            Message::Tunnel { tunnel, item: TunnelItem::Open(token), .. } => {
                // If no game takes this end, dropping it tells the other server.
                let end = self.tunnels.open(&self.broker, from, tunnel, 1);
                if let Found::Running(game) = self.lobby.rejoins.find(token) {
                    let _ = game.try_send(Box::new(end));
                }
            }
            Message::Tunnel { tunnel, number, item } => self.tunnels.deliver(from, tunnel, number, item),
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
