//! Who is paired with whom. A room is only a key: it holds at most one player, and only while that player waits.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast;
use tokio::time::Instant;

use super::{Entrant, Runner, Seating, Unavailable};
use crate::engine::{MatchTerms, Pace};
use crate::protocol::{GameId, Identity, Terms};

/// The last word of a key is one of these.
const KINDS: [&str; 3] = [ANY, PLAIN, LEAGUE];
const ANY: &str = "any";
const PLAIN: &str = "plain";
const LEAGUE: &str = "league";

pub struct Room {
    pub name: String,
    pub terms: Terms,
}

impl Room {
    /// Players meet only if they also agree on the terms. The servers of a cluster compare these keys.
    pub fn key(&self) -> String {
        let Terms { ruleset, kind, seed, pace, .. } = self.terms;
        let kind = match kind {
            None => ANY,
            Some(MatchTerms::Plain) => PLAIN,
            Some(MatchTerms::League) => LEAGUE,
        };
        format!("{} {ruleset:?} {seed:?} {:?} {kind}", self.name, pace.map(Pace::pieces_a_second))
    }
}

/// The keys of all whom a player with this one can meet.
fn keys_that_meet(key: &str) -> impl Iterator<Item = String> {
    let (rest, own) = key.rsplit_once(' ').unwrap_or_default();
    let kinds = KINDS.into_iter().filter(move |&kind| kind == own || kind == ANY || own == ANY);
    kinds.map(move |kind| format!("{rest} {kind}"))
}

struct Waiter {
    entrant: Entrant,
    kind: Option<MatchTerms>,
    since: Instant,
}

pub struct Rooms {
    waiting: Mutex<HashMap<String, Waiter>>,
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

    /// The keys of those who wait here, and could meet a player with this key.
    pub fn waiting_for(&self, key: &str) -> Vec<String> {
        let waiting = self.waiting.lock();
        keys_that_meet(key).filter(|key| waiting.contains_key(key)).collect()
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
    /// Pairs the player with whoever has waited longest for such an opponent. True if nobody has, so that this one now waits.
    pub fn enter(&self, runner: &Runner) -> Result<(Seating, bool), Unavailable> {
        if runner.is_draining() {
            return Err(Unavailable::Draining);
        }
        let (newcomer, seating) = Entrant::player(self.game, self.identity);
        let (key, mut waiting) = (self.room.key(), self.rooms.waiting.lock());
        let kind = self.room.terms.kind;
        let longest = keys_that_meet(&key).filter_map(|key| Some((waiting.get(&key)?.since, key))).min();
        let Some(first) = longest.and_then(|(_, key)| waiting.remove(&key)) else {
            waiting.insert(key.clone(), Waiter { entrant: newcomer, kind, since: Instant::now() });
            let _ = self.rooms.arrivals.send(key);
            return Ok((seating, true));
        };
        runner.start_round(vec![first.entrant, newcomer], Terms { kind: kind.or(first.kind), ..self.room.terms }, None);
        Ok((seating, false))
    }
}

impl Drop for Occupant {
    fn drop(&mut self) {
        let (key, mut waiting) = (self.room.key(), self.rooms.waiting.lock());
        if waiting.get(&key).is_some_and(|waiter| waiter.entrant.game == self.game) {
            waiting.remove(&key);
        }
    }
}
