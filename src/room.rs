//! Who is paired with whom. A room is only a key: it holds at most one player, and only while that player waits.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::game::{Gone, Link, Player, ignore_keys};
use crate::protocol::{GameId, Update};
use crate::rules::Ruleset;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    pub name: String,
    pub ruleset: Ruleset,
}

#[derive(Default)]
pub struct Rooms {
    waiting: Mutex<HashMap<Room, Waiter>>,
}

struct Waiter {
    id: GameId,
    reply: oneshot::Sender<Link>,
}

impl Rooms {
    /// Waits for an opponent and counts down, again if that opponent leaves. `None` if the player goes first.
    pub async fn meet(&self, room: &Room, id: GameId, player: &mut impl Player) -> Option<Link> {
        let _place = Place { rooms: self, room, id };
        let mut stood_up = false;
        loop {
            let (reply, paired) = oneshot::channel();
            if self.admit(room, Waiter { id, reply }) || stood_up {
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
    fn admit(&self, room: &Room, newcomer: Waiter) -> bool {
        let mut waiting = self.waiting.lock();
        let Some(first) = waiting.remove(room) else {
            waiting.insert(room.clone(), newcomer);
            return true;
        };
        let links = Link::pair(first.id, newcomer.id, rand::random());
        // If either has just gone, its link is dropped here, and the other hears that it left.
        let _ = (first.reply.send(links.0), newcomer.reply.send(links.1));
        false
    }

    /// Takes a player out of a room, if it still waits there.
    fn take(&self, room: &Room, id: GameId) -> Option<Waiter> {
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
