//! This server as a member of the cluster: one task that handles every incoming message and every timer.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::RETRY_INTERVAL;
use super::broker::Broker;
use super::lists::Lists;
use super::message::{Envelope, Games, Handshake, MatchId, Message, SearchStatus, ServerId, Sought, To, TunnelItem};
use super::pairing::{Action, Pairing};
use super::parties::{RemoteGuests, RemoteParties};
use super::peers::Peers;
use super::relay::{Relays, Remote};
use super::remote_games::RemoteGames;
use super::searches::Searches;
use super::shared_games::SharedGames;
use super::tunnel::{TunnelEnd, Tunnels};
use crate::game::StateReceiver;
use crate::lobby::Lobby;
use crate::lobby::party::Party;
use crate::lobby::rejoins::Found;
use crate::protocol::GameId;
use crate::protocol::party::Code;

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

/// What a client of this server asks of the other servers.
pub enum Request {
    List(oneshot::Sender<Games>),
    Watch(GameId, oneshot::Sender<Option<StateReceiver>>),
    Find(Sought, oneshot::Sender<Found<ServerId>>),
    Party(Code, ServerId, oneshot::Sender<Party>),
    Tunnel(ServerId, oneshot::Sender<TunnelEnd>),
}

struct Node {
    broker: Arc<Broker>,
    lobby: Arc<Lobby>,
    started: Instant,
    peers: Peers,
    lists: Lists,
    remote_games: RemoteGames,
    shared_games: SharedGames,
    searches: Searches,
    tunnels: Tunnels,
    pairing: Pairing,
    relays: Relays,
    remote_parties: RemoteParties,
    remote_guests: RemoteGuests,
}

pub async fn run(
    broker: Arc<Broker>,
    lobby: Arc<Lobby>,
    peers: Peers,
    mut incoming: mpsc::Receiver<Envelope>,
    mut requests: mpsc::Receiver<Request>,
) {
    let (remote_parties, mut party_inputs) = RemoteParties::new(broker.clone());
    let (remote_guests, mut party_replies) = RemoteGuests::new(broker.clone());
    let mut arrivals = lobby.rooms.arrivals();
    let mut node = Node {
        pairing: Pairing::new(lobby.rooms.clone(), rand::random()),
        broker,
        lobby,
        started: Instant::now(),
        peers,
        lists: Lists::new(),
        remote_games: RemoteGames::default(),
        shared_games: SharedGames::default(),
        searches: Searches::default(),
        tunnels: Tunnels::default(),
        relays: Relays::default(),
        remote_parties,
        remote_guests,
    };
    let [mut retries, mut heartbeats] = [RETRY_INTERVAL, HEARTBEAT_INTERVAL].map(interval);
    retries.set_missed_tick_behavior(MissedTickBehavior::Skip);
    heartbeats.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        let round = node.lists.due();
        tokio::select! {
            Some(envelope) = incoming.recv() => node.receive(envelope),
            Some(request) = requests.recv() => node.serve(request),
            Some((code, input)) = party_inputs.recv() => node.remote_parties.pass_on(code, input),
            Some((visit, reply)) = party_replies.recv() => {
                if let Some((match_id, peer, link)) = node.remote_guests.pass_on(visit, reply) {
                    node.start_party_relay(match_id, peer, Remote::Game(link));
                }
            }
            Ok(arrival) = arrivals.recv() => node.pairing.announce(&[arrival]),
            Some(match_id) = node.relays.ended() => node.pairing.ended(match_id),
            () = node.broker.connected() => {
                node.broker.probe();
                node.heartbeat();
            }
            _ = heartbeats.tick() => node.heartbeat(),
            _ = retries.tick() => node.retry(),
            () = sleep_until(round.unwrap_or(node.started)), if round.is_some() => {
                node.lists.advance(&node.broker, &node.peers);
            }
        }
        node.act_on_pairing();
    }
}

impl Node {
    fn serve(&mut self, request: Request) {
        match request {
            Request::List(reply) => self.lists.request(reply),
            Request::Watch(game, reply) => {
                drop(reply.send(self.remote_games.watch(&self.broker, game, self.peers.responsive())))
            }
            Request::Find(sought, reply) => self.searches.start(&self.broker, sought, self.peers.all(), reply),
            Request::Tunnel(peer, reply) => drop(reply.send(self.tunnels.open(&self.broker, peer, rand::random(), 0))),
            Request::Party(code, peer, reply) => drop(reply.send(self.remote_parties.party(code, peer))),
        }
    }

    fn retry(&mut self) {
        self.pairing.retry(self.started.elapsed());
        self.remote_games.renew(&self.broker);
        self.remote_parties.retry();
        self.remote_guests.retry();
        self.peers.remove_expired();
        self.lists.remove_expired(&self.peers);
        self.shared_games.remove_expired();
        self.searches.remove_expired();
        self.tunnels.remove_closed();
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
                self.relays.on_server_left(from);
                self.remote_parties.on_server_left(from);
                self.remote_guests.on_server_left(from);
            }
            Message::ListGames { round } => reply(Message::Games { round, games: self.lobby.registry.newest() }),
            Message::Games { round, games } => self.lists.on_games(from, round, games),
            Message::Watch(game) => self.shared_games.on_watch(&self.broker, &self.lobby.registry, from, game),
            Message::State(state) => self.remote_games.on_state(from, seq, *state),
            Message::NoSuchGame(game) => self.remote_games.on_no_such_game(from, game),
            Message::Pairing(handshake) => self.pairing.receive(from, handshake, self.started.elapsed()),
            Message::Report { match_id, report, is_last } => {
                if !self.relays.on_report(from, seq, match_id, *report, is_last) && !self.pairing.knows(match_id) {
                    reply(Message::Pairing(Handshake::NoSuchMatch(match_id)));
                }
            }
            Message::Answer { match_id, answer } => self.relays.on_answer(from, seq, match_id, *answer),
            Message::Find { search, sought } => reply(Message::Found { search, status: self.look_for(sought) }),
            Message::Found { search, status } => self.searches.on_answer(from, search, status),
            Message::Guest { visit, talk } => self.remote_guests.on_talk(&self.lobby.parties, from, visit, &talk),
            Message::Host { visit, talk } => {
                if let Some((match_id, referee)) = self.remote_parties.on_talk(from, visit, &talk) {
                    self.start_party_relay(match_id, from, Remote::Referee(referee));
                }
            }
            Message::NoSuchVisit(visit) => self.remote_parties.on_no_such_visit(from, visit),
            Message::Frame { code, frame } => self.remote_parties.on_frame(from, code, frame),
            Message::Tunnel { tunnel, item: TunnelItem::Open(token), .. } => {
                // If no game takes this end, dropping it tells the other server.
                let end = self.tunnels.open(&self.broker, from, tunnel, 1);
                if let Found::Running(game) = self.lobby.rejoins.find(token) {
                    tokio::spawn(game.hand_over(Box::new(end)));
                }
            }
            Message::Tunnel { tunnel, number, item } => self.tunnels.deliver(from, tunnel, number, item),
        }
    }

    fn act_on_pairing(&mut self) {
        for action in self.pairing.actions.drain(..) {
            match action {
                Action::Send(to, handshake) => self.broker.send(to, Message::Pairing(handshake)),
                Action::Start(match_id, peer, remote) => self.relays.start(&self.broker, match_id, peer, remote),
                Action::Abort(match_id) => self.relays.abort(match_id),
            }
        }
    }

    fn start_party_relay(&mut self, match_id: MatchId, peer: ServerId, remote: Remote) {
        self.pairing.started(match_id);
        self.relays.start(&self.broker, match_id, peer, remote);
    }

    fn look_for(&self, sought: Sought) -> SearchStatus {
        match sought {
            Sought::Party(code) => {
                self.lobby.parties.find(code).map_or(SearchStatus::Unknown, |_| SearchStatus::Running)
            }
            Sought::Game(token) => match self.lobby.rejoins.find(token) {
                Found::Running(_) => SearchStatus::Running,
                Found::Ended(event) => SearchStatus::Spent(event),
                Found::Unknown => SearchStatus::Unknown,
            },
        }
    }
}
