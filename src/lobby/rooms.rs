//! Who is paired with whom. A room is only a key: it holds at most one player, and only while that player waits.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::{broadcast, oneshot};
use tokio_util::sync::CancellationToken;

use super::Unavailable;
use super::countdown::{Gone, count_down, ignore_keys};
use crate::game::{Link, Player, RefereeEnd, Seat};
use crate::protocol::{GameId, Terms, ToPlayer};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    pub name: String,
    pub terms: Terms,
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

    /// Starts a match that is refereed here, and returns the opponent's link. If this player has just gone, that link
    /// hears so.
    pub fn pair_with(self, opponent: GameId, terms: Terms, fresh_seed: u64) -> Link {
        let (mine, theirs) = Link::pair([self.id, opponent], terms, fresh_seed);
        let _ = self.reply.send(mine);
        theirs
    }

    /// Starts a match that the opponent's server referees.
    pub fn join(self, opponent: GameId, terms: Terms, fresh_seed: u64) -> Option<RefereeEnd> {
        let (mine, referee) = Link::relayed(Seat::all(&[self.id, opponent], terms, fresh_seed).next()?);
        let _ = self.reply.send(mine);
        Some(referee)
    }
}

impl Rooms {
    /// Waits for an opponent and counts down, again if that opponent leaves. `None` if the player goes first.
    pub async fn meet(
        &self,
        room: &Room,
        id: GameId,
        player: &mut impl Player,
        draining: &CancellationToken,
    ) -> Result<Option<Link>, Unavailable> {
        let _leave = LeaveOnDrop { rooms: self, room, id };
        let mut opponent_left = false;
        while !draining.is_cancelled() {
            let (waiter, paired) = Waiter::new(id);
            if self.admit(room, waiter) || opponent_left {
                player.send(&ToPlayer::Waiting(true));
            }
            let link = tokio::select! {
                biased;
                () = ignore_keys(player) => return Ok(None),
                Ok(link) = paired => link,
                () = draining.cancelled() => break,
            };
            match count_down(&link, player).await {
                Ok(()) => return Ok(Some(link)),
                Err(Gone::Player) => return Ok(None),
                Err(Gone::Opponents) => opponent_left = true,
            }
        }
        Err(Unavailable::Draining)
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
        let _ = newcomer.reply.send(first.pair_with(newcomer.id, room.terms, rand::random()));
        false
    }

    /// Each player who begins to wait. A slow listener misses some, and finds them in [`Rooms::waiting`].
    pub fn arrivals(&self) -> broadcast::Receiver<(Room, GameId)> {
        self.arrivals.subscribe()
    }

    /// In the order of their ids, so that pairing across servers does not depend on the order of a hash map.
    pub fn waiting(&self) -> Vec<(Room, GameId)> {
        let mut waiting: Vec<_> = self.waiting.lock().iter().map(|(room, waiter)| (room.clone(), waiter.id)).collect();
        waiting.sort_unstable_by_key(|&(_, id)| id);
        waiting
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

/// Takes the player out of the room, however the wait ends.
struct LeaveOnDrop<'a> {
    rooms: &'a Rooms,
    room: &'a Room,
    id: GameId,
}

impl Drop for LeaveOnDrop<'_> {
    fn drop(&mut self) {
        self.rooms.take(self.room, self.id);
    }
}
