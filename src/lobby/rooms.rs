//! Who is paired with whom. A room is only a key: it holds at most one player, and only while that player waits.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast;

use super::{Entrant, NoRound, Runner, Unavailable};
use crate::engine::Pace;
use crate::game::{Link, Player};
use crate::protocol::{GameId, Name, Terms, ToPlayer};

pub struct Room {
    pub name: String,
    pub terms: Terms,
}

impl Room {
    /// Players meet only if they also agree on the terms. The servers of a cluster compare these keys.
    pub fn key(&self) -> String {
        let Terms { ruleset, seed, pace } = self.terms;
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
    /// Waits for an opponent and counts down, again if that opponent leaves. `None` if the player goes first, and an
    /// error if it is sent away.
    pub async fn meet(
        &self,
        runner: &Arc<Runner>,
        room: &Room,
        id: GameId,
        name: Option<Name>,
        player: &mut impl Player,
    ) -> Result<Option<Link>, Unavailable> {
        let _leave = LeaveOnDrop { rooms: self, key: room.key(), id };
        let mut opponent_left = false;
        while !runner.is_draining() {
            let (entrant, seating) = Entrant::player(id, name);
            if self.admit(runner, room, entrant) || opponent_left {
                player.send(&ToPlayer::Waiting(true));
            }
            match runner.take_seat(seating, player).await {
                Ok(link) => return Ok(Some(link)),
                Err(NoRound::PlayerLeft) => return Ok(None),
                Err(NoRound::CalledOff) => opponent_left = true,
                Err(NoRound::Dismissed | NoRound::Draining) => break,
            }
        }
        Err(Unavailable::Draining)
    }

    /// Pairs a player with whoever waits in the room. True if nobody did, so that this one now waits.
    fn admit(&self, runner: &Arc<Runner>, room: &Room, newcomer: Entrant) -> bool {
        let (key, mut waiting) = (room.key(), self.waiting.lock());
        let Some(first) = waiting.remove(&key).filter(|first| !first.has_gone()) else {
            waiting.insert(key.clone(), newcomer);
            let _ = self.arrivals.send(key);
            return true;
        };
        runner.start_round(vec![first, newcomer], room.terms, None);
        false
    }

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

/// Takes the player out of the room, however the wait ends.
struct LeaveOnDrop<'a> {
    rooms: &'a Rooms,
    key: String,
    id: GameId,
}

impl Drop for LeaveOnDrop<'_> {
    fn drop(&mut self) {
        let mut waiting = self.rooms.waiting.lock();
        if waiting.get(&self.key).is_some_and(|entrant| entrant.game == self.id) {
            waiting.remove(&self.key);
        }
    }
}
