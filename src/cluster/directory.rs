//! Which server has a party, a game, a token or a waiting player, and the merged list of games.
//!
//! Each question takes a pipe of its own, so neither it nor its answer can be lost or too large.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep_until, timeout};

use super::Cluster;
use super::broker::Status;
use super::message::{Games, Message, Opening, ServerId, Sought, To};
use super::pipe::Pipe;
use crate::lobby::registry::LISTED;
use crate::lobby::rejoins::Found;

const FIND_TIMEOUT: Duration = Duration::from_secs(1);
const LIST_TIMEOUT: Duration = Duration::from_millis(500);
/// Watchers who ask within this time of each other share one round of lists.
const LIST_SPACING: Duration = Duration::from_millis(100);
/// A server that has been silent for this long has missed a heartbeat, and its list is not waited for.
const RESPONSIVE: Duration = Duration::from_secs(2);
/// Within this time of a connection to the broker, every other server has been heard.
const SETTLING: Duration = Duration::from_secs(1);
/// The most that a room's key takes in a message.
const ROOM_BYTES: usize = 96;

/// Not every server could be asked.
pub struct Unsure;

impl Cluster {
    /// The other server that has it. `None` if this one has it, or none does. Cancel safe.
    pub async fn find(&self, sought: Sought) -> Result<Option<ServerId>, Unsure> {
        if self.has(sought) {
            return Ok(None);
        }
        let settled_at = *self.connected_at.lock() + SETTLING;
        let is_settled = settled_at <= Instant::now();
        match self.ask_all(sought).await? {
            None if !is_settled => {
                sleep_until(settled_at).await;
                self.ask_all(sought).await
            }
            home => Ok(home),
        }
    }

    async fn ask_all(&self, sought: Sought) -> Result<Option<ServerId>, Unsure> {
        if self.broker.status() != Status::Connected {
            return Err(Unsure);
        }
        let ask = |server| self.ask(server, Opening::Has(sought), FIND_TIMEOUT);
        let mut answers: FuturesUnordered<_> = self.presence.alive().into_iter().map(ask).collect();
        let mut outcome = Ok(None);
        while let Some(answer) = answers.next().await {
            match answer {
                Some((server, true)) => return Ok(Some(server)),
                Some((_, false)) => {}
                None => outcome = Err(Unsure),
            }
        }
        outcome
    }

    async fn ask<T: DeserializeOwned>(
        &self,
        server: ServerId,
        what: Opening,
        limit: Duration,
    ) -> Option<(ServerId, T)> {
        let answer = timeout(limit, self.pipes.open(server, &what).receive()).await.ok()??;
        Some((server, answer))
    }

    /// Answers a question, or passes on a request.
    pub(super) async fn answer(self: Arc<Cluster>, pipe: Pipe) {
        match pipe.receive().await {
            Some(Opening::Has(sought)) => pipe.send(&self.has(sought)),
            Some(Opening::List) => pipe.send(&self.lobby.runner.registry.newest()),
            Some(Opening::Request(request)) => drop(self.requests.send((request, pipe)).await),
            None => {}
        }
    }

    fn has(&self, sought: Sought) -> bool {
        match sought {
            Sought::Party(code) => self.lobby.parties.find(code).is_some(),
            Sought::Token(token) => !matches!(self.lobby.rejoins.find(token), Found::Unknown),
            Sought::Game(id) => self.lobby.runner.registry.has(id),
        }
    }

    /// The newest games of all servers, newest first. Cancel safe.
    pub async fn newest(self: &Arc<Cluster>) -> Games {
        // In a task of its own, so that a watcher who stops reading holds up no other.
        let mut games = tokio::spawn(self.clone().games_elsewhere()).await.unwrap_or_default();
        games.extend(self.lobby.runner.registry.newest());
        games.sort_by(|one, other| other.cmp(one));
        games.truncate(LISTED);
        games
    }

    async fn games_elsewhere(self: Arc<Cluster>) -> Games {
        let wanted_at = Instant::now();
        let mut lists = self.lists.lock().await;
        // An earlier round might lack a game that the watcher knows of.
        if lists.asked_at < wanted_at && self.broker.status() == Status::Connected {
            sleep_until(lists.asked_at + LIST_SPACING).await;
            lists.asked_at = Instant::now();
            let ask = |server| self.ask(server, Opening::List, LIST_TIMEOUT);
            let answers = join_all(self.presence.heard_within(RESPONSIVE).into_iter().map(ask)).await;
            lists.latest.extend(answers.into_iter().flatten());
        }
        let alive = self.presence.alive();
        lists.latest.retain(|server, _| alive.contains(server));
        lists.latest.values().flatten().copied().collect()
    }

    /// Where the player should go who has just been sent away from this room.
    pub fn room_home(&self, room: &str) -> Option<ServerId> {
        self.moves.lock().get(room).copied()
    }

    pub(super) fn announce(&self, to: To, rooms: &[String]) {
        for rooms in rooms.chunks((self.broker.capacity() / ROOM_BYTES).max(1)) {
            self.broker.send(to, Message::Waiting(rooms.to_vec()));
        }
    }

    /// Of two waiting players who could meet, the one on the server with the higher id moves.
    pub(super) fn on_waiting(&self, server: ServerId, theirs: Vec<String>) {
        let rooms: Vec<_> = theirs.iter().flat_map(|key| self.lobby.rooms.waiting_for(key)).collect();
        if self.broker.id < server {
            return self.announce(To::Server(server), &rooms);
        }
        let mut moves = self.moves.lock();
        for room in rooms {
            if let Entry::Vacant(entry) = moves.entry(room) {
                self.lobby.rooms.send_away(entry.key());
                entry.insert(server);
            }
        }
    }
}
