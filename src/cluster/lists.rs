//! Gathers the other servers' lists of games, in rounds of one question to all. A round runs only when a watcher asks.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use super::PEER_TIMEOUT;
use super::broker::{Broker, Status};
use super::message::{Games, Message, ServerId, To};
use super::peers::Peers;
use crate::lobby::registry::LISTED;
use crate::protocol::GameId;

const ROUND_TIMEOUT: Duration = Duration::from_millis(500);
/// Watchers who ask within this time of each other share one round.
const ROUND_SPACING: Duration = Duration::from_millis(100);

pub struct Lists {
    /// Each server's last list and when it came. It is used again if the server misses a round.
    latest: HashMap<ServerId, (Instant, Games)>,
    round: u64,
    round_began: Instant,
    awaited: Vec<ServerId>,
    in_this_round: Vec<oneshot::Sender<Games>>,
    /// Watchers who asked after the round began. Its answers might lack a game that they know of.
    for_next_round: Vec<oneshot::Sender<Games>>,
}

impl Lists {
    pub fn new() -> Lists {
        let (latest, awaited, in_this_round, for_next_round) = Default::default();
        Lists { latest, round: 0, round_began: Instant::now(), awaited, in_this_round, for_next_round }
    }

    pub fn request(&mut self, reply: oneshot::Sender<Games>) {
        self.for_next_round.push(reply);
    }

    pub fn on_games(&mut self, from: ServerId, round: u64, games: Games) {
        self.latest.insert(from, (Instant::now(), games));
        self.awaited.retain(|&server| server != from || round != self.round);
    }

    pub fn remove_expired(&mut self, peers: &Peers) {
        self.latest.retain(|&server, (came, _)| peers.contains(server) && came.elapsed() < PEER_TIMEOUT);
    }

    /// When [`Lists::advance`] next has something to do.
    pub fn due(&self) -> Option<Instant> {
        if self.in_this_round.is_empty() {
            (!self.for_next_round.is_empty()).then_some(self.round_began + ROUND_SPACING)
        } else {
            Some(self.round_began + if self.awaited.is_empty() { Duration::ZERO } else { ROUND_TIMEOUT })
        }
    }

    /// Ends the round, or begins the next.
    pub fn advance(&mut self, broker: &Broker, peers: &Peers) {
        if self.in_this_round.is_empty() {
            std::mem::swap(&mut self.in_this_round, &mut self.for_next_round);
            (self.round, self.round_began) = (self.round + 1, Instant::now());
            self.awaited = if broker.status() == Status::Connected { peers.responsive() } else { Vec::new() };
            return broker.send(To::All, Message::ListGames { round: self.round });
        }
        self.remove_expired(peers);
        let games = newest(self.latest.values().flat_map(|(_, games)| games.iter().copied()));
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
