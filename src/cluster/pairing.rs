//! Pairs players who wait in the same room on different servers. It does no I/O, and takes the time as an argument.
//!
//! Servers announce who waits. Of two such players, the server of the greater id *offers*; the other takes its player
//! out of the room and *accepts*; the first takes out its own and *confirms*. Offers and acceptances are repeated until
//! they are answered or expire. A player is in one place at a time (the room, an accepted deal or a match), so none is
//! paired twice; and a server left alone in a match hears `Gone`, which sends its player back to waiting.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use super::message::{DealId, Handshake, ServerId, To};
use crate::game::Link;
use crate::lobby::rooms::{Room, Rooms, Waiter};
use crate::protocol::GameId;
use crate::rules::Dice;

/// Shorter than the countdown, so that a failed handshake never becomes a game.
pub const PATIENCE: Duration = Duration::from_secs(2);
/// Keeps a message far below the broker's limit on size.
const SEEKS_PER_MESSAGE: usize = 1000;

#[derive(Debug)]
pub enum Action {
    Send(To, Handshake),
    /// The link is the remote player's end.
    Start(DealId, ServerId, Link),
    Abort(DealId),
}

pub struct Pairing {
    rooms: Arc<Rooms>,
    dice: Dice,
    pending: BTreeMap<DealId, Deal>,
    /// The players of the pending deals.
    busy: HashSet<GameId>,
    playing: HashSet<DealId>,
    pub actions: Vec<Action>,
}

struct Deal {
    room: Room,
    peer: ServerId,
    mine: GameId,
    theirs: GameId,
    expires: Duration,
    /// Held once accepted. A player on offer stays in the room, where a local opponent can still come first.
    held: Option<Waiter>,
}

impl Pairing {
    pub fn new(rooms: Arc<Rooms>, seed: u64) -> Pairing {
        let (pending, busy, playing, actions) = Default::default();
        Pairing { rooms, dice: Dice::new(seed), pending, busy, playing, actions }
    }

    pub fn announce(&mut self, waiting: &[(Room, GameId)]) {
        for some in waiting.chunks(SEEKS_PER_MESSAGE) {
            self.actions.push(Action::Send(To::All, Handshake::Seek(some.to_vec())));
        }
    }

    /// Repeats what has had no answer, and gives up what has expired.
    pub fn retry(&mut self, now: Duration) {
        for id in self.pending.keys().copied().collect::<Vec<_>>() {
            if self.pending[&id].expires <= now { self.cancel(id) } else { self.propose(id) }
        }
    }

    pub fn knows(&self, deal: DealId) -> bool {
        self.playing.contains(&deal) || self.pending.contains_key(&deal)
    }

    pub fn ended(&mut self, deal: DealId) {
        self.playing.remove(&deal);
    }

    pub fn hear(&mut self, peer: ServerId, message: Handshake, now: Duration) {
        let expires = now + PATIENCE;
        match message {
            Handshake::Seek(waiting) => self.hear_seek(peer, waiting, expires),
            Handshake::Offer { deal, .. } if self.knows(deal) => {}
            Handshake::Offer { deal, room, mine: theirs, yours: mine } => {
                match (!self.busy.contains(&mine)).then(|| self.rooms.take(&room, mine)).flatten() {
                    None => self.send(peer, Handshake::Decline(deal)),
                    held => self.open(deal, Deal { room, peer, mine, theirs, expires, held }),
                }
            }
            Handshake::Decline(deal) => self.cancel(deal),
            Handshake::Accept(deal) => {
                if self.pending.get(&deal).is_some_and(|deal| deal.held.is_none()) {
                    self.start(deal);
                }
                self.send(
                    peer,
                    if self.playing.contains(&deal) { Handshake::Confirm(deal) } else { Handshake::Gone(deal) },
                );
            }
            Handshake::Confirm(deal) if self.knows(deal) => self.start(deal),
            Handshake::Confirm(deal) => self.send(peer, Handshake::Gone(deal)),
            Handshake::Gone(deal) if self.playing.remove(&deal) => self.actions.push(Action::Abort(deal)),
            Handshake::Gone(deal) => self.cancel(deal),
        }
    }

    fn hear_seek(&mut self, peer: ServerId, waiting: Vec<(Room, GameId)>, expires: Duration) {
        let mut theirs_to_offer = Vec::new();
        for (room, theirs) in waiting {
            match self.rooms.waiting_in(&room).filter(|mine| !self.busy.contains(mine)) {
                Some(mine) if mine > theirs => {
                    let id = self.dice.roll(usize::MAX) as DealId;
                    self.open(id, Deal { room, peer, mine, theirs, expires, held: None });
                }
                Some(mine) if mine < theirs => theirs_to_offer.push((room, mine)),
                _ => {}
            }
        }
        if !theirs_to_offer.is_empty() {
            self.send(peer, Handshake::Seek(theirs_to_offer));
        }
    }

    fn open(&mut self, id: DealId, deal: Deal) {
        self.busy.insert(deal.mine);
        self.pending.insert(id, deal);
        self.propose(id);
    }

    fn propose(&mut self, id: DealId) {
        let Deal { room, peer, mine, theirs, held, .. } = &self.pending[&id];
        let offer = || Handshake::Offer { deal: id, room: room.clone(), mine: *mine, yours: *theirs };
        self.send(*peer, if held.is_some() { Handshake::Accept(id) } else { offer() });
    }

    fn close(&mut self, id: DealId) -> Option<Deal> {
        let deal = self.pending.remove(&id)?;
        self.busy.remove(&deal.mine);
        Some(deal)
    }

    fn cancel(&mut self, id: DealId) {
        if let Some(Deal { room, held: Some(waiter), .. }) = self.close(id) {
            self.rooms.admit(&room, waiter);
        }
    }

    fn start(&mut self, id: DealId) {
        let Some(deal) = self.close(id) else { return };
        if let Some(waiter) = deal.held.or_else(|| self.rooms.take(&deal.room, deal.mine)) {
            self.playing.insert(id);
            self.actions.push(Action::Start(id, deal.peer, waiter.pair_with(deal.theirs, id)));
        }
    }

    fn send(&mut self, peer: ServerId, message: Handshake) {
        self.actions.push(Action::Send(To::Server(peer), message));
    }
}
