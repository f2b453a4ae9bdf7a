//! Who is paired with whom. A room is only a key: it holds at most one player, and only while that player waits.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Entrant, Lobby, NoRound, Unavailable};
use crate::game::{Link, Player};
use crate::protocol::{GameId, Name, Terms, ToPlayer};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    pub name: String,
    pub terms: Terms,
}

#[derive(Default)]
pub struct Rooms {
    waiting: Mutex<HashMap<Room, Entrant>>,
}

impl Rooms {
    /// Waits for an opponent and counts down, again if that opponent leaves. `None` if the player goes first.
    pub async fn meet(
        &self,
        lobby: &Arc<Lobby>,
        room: &Room,
        id: GameId,
        name: Option<Name>,
        player: &mut impl Player,
    ) -> Result<Option<Link>, Unavailable> {
        let _leave = LeaveOnDrop { rooms: self, room, id };
        let mut opponent_left = false;
        while !lobby.is_draining() {
            let (entrant, seating) = Entrant::player(id, name);
            if self.admit(lobby, room, entrant) || opponent_left {
                player.send(&ToPlayer::Waiting(true));
            }
            match lobby.take_seat(seating, player).await {
                Ok(link) => return Ok(Some(link)),
                Err(NoRound::PlayerLeft) => return Ok(None),
                Err(NoRound::CalledOff) => opponent_left = true,
                Err(NoRound::Dismissed | NoRound::Draining) => break,
            }
        }
        Err(Unavailable::Draining)
    }

    /// Pairs a player with whoever waits in the room. True if nobody did, so that this one now waits.
    fn admit(&self, lobby: &Arc<Lobby>, room: &Room, newcomer: Entrant) -> bool {
        let mut waiting = self.waiting.lock();
        let Some(first) = waiting.remove(room).filter(|first| !first.has_gone()) else {
            waiting.insert(room.clone(), newcomer);
            return true;
        };
        lobby.start_round(vec![first, newcomer], room.terms, None);
        false
    }

    pub fn waiting(&self) -> Vec<(Room, GameId)> {
        self.waiting.lock().iter().map(|(room, entrant)| (room.clone(), entrant.game)).collect()
    }

    /// Takes a player out of a room, if it still waits there. Dropping the entrant sends that player away.
    pub fn take(&self, room: &Room, id: GameId) -> Option<Entrant> {
        let mut waiting = self.waiting.lock();
        if waiting.get(room)?.game == id { waiting.remove(room) } else { None }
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
