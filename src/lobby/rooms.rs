//! Who is paired with whom. A room is only a key: it holds at most one player, and only while that player waits.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, oneshot};

use crate::game::{Gone, Link, Player, ignore_keys};
use crate::protocol::{GameId, Update};
use crate::rules::Ruleset;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Room {
    pub name: String,
    pub ruleset: Ruleset,
}

pub struct Rooms {
    waiting: Mutex<HashMap<Room, Waiter>>,
    arrivals: broadcast::Sender<(Room, GameId)>,
}

impl Default for Rooms {
    fn default() -> Rooms {
        Rooms { waiting: Mutex::default(), arrivals: broadcast::Sender::new(256) }
    }
}

/// A player who has no opponent yet.
pub struct Waiter {
    id: GameId,
    reply: oneshot::Sender<Link>,
}

impl Waiter {
    pub fn new(id: GameId) -> (Waiter, oneshot::Receiver<Link>) {
        let (reply, paired) = oneshot::channel();
        (Waiter { id, reply }, paired)
    }

    /// Returns the opponent's end of the match. If this player has just gone, that end hears so.
    pub fn pair_with(self, opponent: GameId, seed: u64) -> Link {
        let (mine, theirs) = Link::pair(self.id, opponent, seed);
        let _ = self.reply.send(mine);
        theirs
    }
}

impl Rooms {
    /// Waits for an opponent and counts down, again if that opponent leaves. `None` if the player goes first.
    pub async fn meet(&self, room: &Room, id: GameId, player: &mut impl Player) -> Option<Link> {
        let _place = Place { rooms: self, room, id };
        let mut stood_up = false;
        loop {
            let (waiter, paired) = Waiter::new(id);
            if self.admit(room, waiter) || stood_up {
                player.send(&Update { waiting: Some(true), ..Update::default() });
            }
            let mut link = tokio::select! {
                biased;
                () = ignore_keys(id, player) => return None,
                link = paired => link.ok()?,
            };
            match link.count_down(player).await {
                Ok(()) => return Some(link),
                Err(Gone::Player) => return None,
                Err(Gone::Opponent) => stood_up = true,
            }
        }
    }

    /// Pairs a player with whoever waits in the room. True if nobody did, so that this one now waits.
    pub fn admit(&self, room: &Room, newcomer: Waiter) -> bool {
        let mut waiting = self.waiting.lock();
        // One who was taken out for a remote match may have gone before being put back.
        if newcomer.reply.is_closed() {
            return false;
        }
        let Some(first) = waiting.remove(room) else {
            let _ = self.arrivals.send((room.clone(), newcomer.id));
            waiting.insert(room.clone(), newcomer);
            return true;
        };
        let _ = newcomer.reply.send(first.pair_with(newcomer.id, rand::random()));
        false
    }

    /// Each player who begins to wait. A slow listener misses some, and finds them in [`Rooms::waiting`].
    pub fn arrivals(&self) -> broadcast::Receiver<(Room, GameId)> {
        self.arrivals.subscribe()
    }

    pub fn waiting(&self) -> Vec<(Room, GameId)> {
        self.waiting.lock().iter().map(|(room, waiter)| (room.clone(), waiter.id)).collect()
    }

    pub fn waiting_in(&self, room: &Room) -> Option<GameId> {
        self.waiting.lock().get(room).map(|waiter| waiter.id)
    }

    /// Takes a player out of a room, if it still waits there.
    pub fn take(&self, room: &Room, id: GameId) -> Option<Waiter> {
        let mut waiting = self.waiting.lock();
        if waiting.get(room)?.id == id { waiting.remove(room) } else { None }
    }
}

/// Leaves no ghost in the room, however the wait ends.
struct Place<'a> {
    rooms: &'a Rooms,
    room: &'a Room,
    id: GameId,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.rooms.take(self.room, self.id);
    }
}
