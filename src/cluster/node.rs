//! This server as a member of the cluster: one task that hears every message and keeps every clock.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;

use futures_util::{Stream, StreamExt};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::BEAT;
use super::broker::Broker;
use super::following::Following;
use super::message::{DealId, Envelope, Handshake, Message, To};
use super::pairing::{Action, Pairing};
use super::peers::{Games, Peers};
use super::relay::Relay;
use super::sharing::Sharing;
use crate::game::StateReceiver;
use crate::lobby::registry::Registry;
use crate::lobby::rooms::Rooms;
use crate::protocol::GameId;

/// What a watcher here wants of the other servers.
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
    following: Following,
    sharing: Sharing,
    pairing: Pairing,
    relays: HashMap<DealId, Relay>,
    matches: JoinSet<DealId>,
}

impl Node {
    pub fn new(broker: Arc<Broker>, registry: Arc<Registry>, rooms: Arc<Rooms>) -> Node {
        let (following, sharing, relays, matches) = Default::default();
        let (pairing, peers) = (Pairing::new(rooms.clone(), rand::random()), Peers::new());
        Node { broker, registry, rooms, started: Instant::now(), peers, following, sharing, pairing, relays, matches }
    }

    pub async fn run(mut self, incoming: impl Stream<Item = Envelope>, mut requests: mpsc::Receiver<Request>) {
        let (mut incoming, mut arrivals) = (pin!(incoming), self.rooms.arrivals());
        let [mut beats, mut heartbeats] = [BEAT, 2 * BEAT].map(interval);
        beats.set_missed_tick_behavior(MissedTickBehavior::Skip);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let round = self.peers.due();
            tokio::select! {
                Some(envelope) = incoming.next() => self.hear(envelope),
                Some(request) = requests.recv() => match request {
                    Request::List(reply) => self.peers.ask(reply),
                    Request::Watch(game, reply) => {
                        let _ = reply.send(self.following.watch(&self.broker, game, self.peers.responsive()));
                    }
                },
                Ok(arrival) = arrivals.recv() => self.pairing.announce(&[arrival]),
                Some(Ok(deal)) = self.matches.join_next() => {
                    self.relays.remove(&deal);
                    self.pairing.ended(deal);
                }
                () = self.broker.connected() => self.heartbeat(),
                _ = heartbeats.tick() => self.heartbeat(),
                _ = beats.tick() => {
                    self.pairing.retry(self.started.elapsed());
                    self.following.renew(&self.broker);
                    self.peers.tidy();
                    self.sharing.tidy();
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

    fn hear(&mut self, Envelope { from, seq, message, .. }: Envelope) {
        let reply = |message| self.broker.send(To::Server(from), message);
        if self.peers.heard(from) {
            // A newcomer need not wait a second to learn of this server.
            reply(Message::Heartbeat);
        }
        match message {
            Message::Heartbeat => {}
            Message::Goodbye => {
                self.peers.forget(from);
                self.following.lose(from);
                self.relays.retain(|_, relay| relay.peer != from);
            }
            Message::ListGames { round } => reply(Message::Games { round, games: self.registry.newest() }),
            Message::Games { round, games } => self.peers.hear_games(from, round, games),
            Message::Watch(game) => self.sharing.asked(&self.broker, &self.registry, from, game),
            Message::State(state) => self.following.hear_state(from, seq, *state),
            Message::NoSuchGame(game) => self.following.hear_denial(from, game),
            Message::Pairing(handshake) => self.pairing.hear(from, handshake, self.started.elapsed()),
            Message::Report { deal, report } => match self.relays.get_mut(&deal) {
                Some(relay) if relay.peer == from => relay.deliver(seq, *report),
                _ if self.pairing.knows(deal) => {}
                _ => reply(Message::Pairing(Handshake::Gone(deal))),
            },
        }
    }

    fn act_on_pairing(&mut self) {
        for action in self.pairing.actions.drain(..) {
            match action {
                Action::Send(to, handshake) => self.broker.send(to, Message::Pairing(handshake)),
                Action::Start(deal, peer, link) => {
                    let (relay, task) = Relay::start(self.broker.clone(), deal, peer, link);
                    self.relays.insert(deal, relay);
                    self.matches.spawn(task);
                }
                Action::Abort(deal) => drop(self.relays.remove(&deal)),
            }
        }
    }
}
