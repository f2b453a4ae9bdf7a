//! Which other servers there are, and their lists of games. Lists travel only when a watcher asks for one.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use super::PEER_TIMEOUT;
use super::broker::Broker;
use super::message::{Message, ServerId, To};
use crate::lobby::registry::LISTED;
use crate::protocol::GameId;

/// A server that has missed a heartbeat is not waited for.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(2);
const ROUND_TIMEOUT: Duration = Duration::from_millis(500);
/// Watchers who ask within this time of each other share one round.
const ROUND_SPACING: Duration = Duration::from_millis(100);

/// When each game started, and its id.
pub type Games = Vec<(u64, GameId)>;

struct Peer {
    heard: Instant,
    /// Its last list and when that came, which stands in for it through a short break.
    games: (Instant, Games),
}

pub struct Peers {
    peers: HashMap<ServerId, Peer>,
    round: u64,
    round_began: Instant,
    awaited: Vec<ServerId>,
    in_this_round: Vec<oneshot::Sender<Games>>,
    /// They came after the round began, so its answers might miss a game that they know of.
    for_next_round: Vec<oneshot::Sender<Games>>,
}

impl Peers {
    pub fn new() -> Peers {
        let (peers, awaited, in_this_round, for_next_round) = Default::default();
        Peers { peers, round: 0, round_began: Instant::now(), awaited, in_this_round, for_next_round }
    }

    /// True if the server is new here.
    pub fn heard(&mut self, server: ServerId) -> bool {
        let (now, known) = (Instant::now(), self.peers.len());
        self.peers.entry(server).or_insert(Peer { heard: now, games: (now, Vec::new()) }).heard = now;
        self.peers.len() > known
    }

    pub fn forget(&mut self, server: ServerId) {
        self.peers.remove(&server);
    }

    pub fn remove_expired(&mut self) {
        self.peers.retain(|_, peer| peer.heard.elapsed() < PEER_TIMEOUT);
    }

    pub fn responsive(&self) -> Vec<ServerId> {
        self.peers.iter().filter(|(_, peer)| peer.heard.elapsed() < RESPONSE_TIMEOUT).map(|(&id, _)| id).collect()
    }

    pub fn ask(&mut self, reply: oneshot::Sender<Games>) {
        self.for_next_round.push(reply);
    }

    pub fn on_games(&mut self, from: ServerId, round: u64, games: Games) {
        if let Some(peer) = self.peers.get_mut(&from) {
            peer.games = (Instant::now(), games);
        }
        self.awaited.retain(|&server| server != from || round != self.round);
    }

    /// When [`Peers::advance`] next has something to do.
    pub fn due(&self) -> Option<Instant> {
        if self.in_this_round.is_empty() {
            (!self.for_next_round.is_empty()).then_some(self.round_began + ROUND_SPACING)
        } else {
            Some(self.round_began + if self.awaited.is_empty() { Duration::ZERO } else { ROUND_TIMEOUT })
        }
    }

    /// Ends the round, or begins the next.
    pub fn advance(&mut self, broker: &Broker) {
        if self.in_this_round.is_empty() {
            std::mem::swap(&mut self.in_this_round, &mut self.for_next_round);
            (self.round, self.round_began) = (self.round + 1, Instant::now());
            self.awaited = if broker.is_connected() { self.responsive() } else { Vec::new() };
            return broker.send(To::All, Message::ListGames { round: self.round });
        }
        let lists = self.peers.values().map(|peer| &peer.games).filter(|(came, _)| came.elapsed() < PEER_TIMEOUT);
        let games = newest(lists.flat_map(|(_, games)| games.iter().copied()));
        for reply in self.in_this_round.drain(..) {
            let _ = reply.send(games.clone());
        }
    }
}

/// Merges lists into one of at most [`LISTED`], newest first.
pub fn newest(games: impl IntoIterator<Item = (u64, GameId)>) -> Games {
    let mut games: Games = games.into_iter().collect();
    games.sort_by(|one, other| other.cmp(one));
    games.truncate(LISTED);
    games
}
