//! Who is paired with whom. A room is only a key: it holds at most one player, and only while that player waits.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast;

use super::{Entrant, Runner, Seating, Unavailable};
use crate::engine::Pace;
use crate::protocol::{GameId, Identity, Terms};

pub struct Room {
    pub name: String,
    pub terms: Terms,
}

impl Room {
    /// Players meet only if they also agree on the terms. The servers of a cluster compare these keys.
    pub fn key(&self) -> String {
        let Terms { ruleset, seed, pace, .. } = self.terms;
        format!("{} {ruleset:?} {seed:?} {:?}", self.name, pace.map(Pace::pieces_a_second))
    }
}

pub struct Rooms {
    waiting: Mutex<HashMap<String, Entrant>>,
    arrivals: broadcast::Sender<String>,
}

impl Default for Rooms {
    fn default() -> Rooms {
        Rooms { waiting: Mutex::default(), arrivals: broadcast::Sender::new(256) }
    }
}

impl Rooms {
    /// The key of each room in which a player begins to wait. A slow listener misses some.
    pub fn arrivals(&self) -> broadcast::Receiver<String> {
        self.arrivals.subscribe()
    }

    pub fn waiting(&self) -> Vec<String> {
        self.waiting.lock().keys().cloned().collect()
    }

    pub fn is_waiting(&self, key: &str) -> bool {
        self.waiting.lock().contains_key(key)
    }

    pub fn send_away(&self, key: &str) {
        self.waiting.lock().remove(key);
    }
}

/// A player in a room. Dropping it takes the player out, however the wait ends.
pub struct Occupant {
    pub rooms: Arc<Rooms>,
    pub room: Room,
    pub game: GameId,
    pub identity: Option<Identity>,
}

impl Occupant {
    /// Pairs the player with whoever waits in the room. True if nobody did, so that this one now waits.
    pub fn enter(&self, runner: &Runner) -> Result<(Seating, bool), Unavailable> {
        if runner.is_draining() {
            return Err(Unavailable::Draining);
        }
        let (newcomer, seating) = Entrant::player(self.game, self.identity);
        let (key, mut waiting) = (self.room.key(), self.rooms.waiting.lock());
        let Some(first) = waiting.remove(&key) else {
            waiting.insert(key.clone(), newcomer);
            let _ = self.rooms.arrivals.send(key);
            return Ok((seating, true));
        };
        runner.start_round(vec![first, newcomer], self.room.terms, None);
        Ok((seating, false))
    }
}

impl Drop for Occupant {
    fn drop(&mut self) {
        let (key, mut waiting) = (self.room.key(), self.rooms.waiting.lock());
        if waiting.get(&key).is_some_and(|entrant| entrant.game == self.game) {
            waiting.remove(&key);
        }
    }
}
