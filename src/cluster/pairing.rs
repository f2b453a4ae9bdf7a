//! Pairs players who wait in the same room on different servers. It does no I/O, and takes the time as an argument.
//!
//! Servers announce who waits. Of two such players, the server of the greater id *offers*; the other takes its player
//! out of the room and *accepts*; the first takes out its own and *confirms*. Offers and acceptances are repeated until
//! they are answered or expire. A player is in one place at a time (the room, an accepted proposal or a match), so none
//! is paired twice. The server that offered referees the match. If only one server starts it, that one hears
//! `NoSuchMatch` or nothing, and its player goes back to waiting.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use super::message::{Handshake, MAX_LIST, MatchId, ServerId, To};
use super::relay::Remote;
use crate::lobby::rooms::{Room, Rooms, Waiter};
use crate::protocol::GameId;
use crate::rules::Dice;

/// Shorter than the countdown, so that a failed handshake never becomes a game.
pub const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Action {
    Send(To, Handshake),
    Start(MatchId, ServerId, Remote),
    Abort(MatchId),
}

pub struct Pairing {
    rooms: Arc<Rooms>,
    dice: Dice,
    pending: BTreeMap<MatchId, Proposal>,
    /// The players of the pending proposals.
    busy: HashSet<GameId>,
    playing: HashSet<MatchId>,
    pub actions: Vec<Action>,
}

/// A match that has been offered or accepted, and is not yet confirmed.
struct Proposal {
    room: Room,
    peer: ServerId,
    mine: GameId,
    theirs: GameId,
    expires: Duration,
    /// The accepting server takes its player out of the room and keeps it here. The offering server leaves its player
    /// in the room, where a local opponent can still come first.
    held: Option<Waiter>,
}

impl Pairing {
    pub fn new(rooms: Arc<Rooms>, seed: u64) -> Pairing {
        let (pending, busy, playing, actions) = Default::default();
        Pairing { rooms, dice: Dice::new(seed), pending, busy, playing, actions }
    }

    pub fn announce(&mut self, waiting: &[(Room, GameId)]) {
        for chunk in waiting.chunks(MAX_LIST) {
            self.actions.push(Action::Send(To::All, Handshake::Waiting(chunk.to_vec())));
        }
    }

    /// Repeats each unanswered proposal, or cancels it if it has expired.
    pub fn retry(&mut self, now: Duration) {
        for id in self.pending.keys().copied().collect::<Vec<_>>() {
            if self.pending[&id].expires <= now { self.cancel(id) } else { self.send_proposal(id) }
        }
    }

    pub fn knows(&self, match_id: MatchId) -> bool {
        self.playing.contains(&match_id) || self.pending.contains_key(&match_id)
    }

    /// For a match that a party has made.
    pub fn started(&mut self, match_id: MatchId) {
        self.playing.insert(match_id);
    }

    pub fn ended(&mut self, match_id: MatchId) {
        self.playing.remove(&match_id);
    }

    pub fn receive(&mut self, peer: ServerId, message: Handshake, now: Duration) {
        let expires = now + HANDSHAKE_TIMEOUT;
        match message {
            Handshake::Waiting(waiting) => self.on_waiting(peer, waiting, expires),
            Handshake::Offer { match_id, .. } if self.knows(match_id) => {}
            Handshake::Offer { match_id, room, mine: theirs, yours: mine } => {
                match (!self.busy.contains(&mine)).then(|| self.rooms.take(&room, mine)).flatten() {
                    None => self.send(peer, Handshake::Decline(match_id)),
                    held => self.add_proposal(match_id, Proposal { room, peer, mine, theirs, expires, held }),
                }
            }
            Handshake::Decline(match_id) => self.cancel(match_id),
            Handshake::Accept(match_id) => {
                if self.pending.get(&match_id).is_some_and(|proposal| proposal.held.is_none()) {
                    self.start(match_id);
                }
                self.send(
                    peer,
                    if self.playing.contains(&match_id) {
                        Handshake::Confirm(match_id)
                    } else {
                        Handshake::NoSuchMatch(match_id)
                    },
                );
            }
            Handshake::Confirm(match_id) if self.knows(match_id) => self.start(match_id),
            Handshake::Confirm(match_id) => self.send(peer, Handshake::NoSuchMatch(match_id)),
            Handshake::NoSuchMatch(match_id) if self.playing.remove(&match_id) => {
                self.actions.push(Action::Abort(match_id))
            }
            Handshake::NoSuchMatch(match_id) => self.cancel(match_id),
        }
    }

    fn on_waiting(&mut self, peer: ServerId, waiting: Vec<(Room, GameId)>, expires: Duration) {
        let mut theirs_to_offer = Vec::new();
        for (room, theirs) in waiting {
            match self.rooms.waiting_in(&room).filter(|mine| !self.busy.contains(mine)) {
                Some(mine) if mine > theirs => {
                    let id = self.dice.roll(usize::MAX) as MatchId;
                    self.add_proposal(id, Proposal { room, peer, mine, theirs, expires, held: None });
                }
                Some(mine) if mine < theirs => theirs_to_offer.push((room, mine)),
                _ => {}
            }
        }
        if !theirs_to_offer.is_empty() {
            self.send(peer, Handshake::Waiting(theirs_to_offer));
        }
    }

    fn add_proposal(&mut self, id: MatchId, proposal: Proposal) {
        self.busy.insert(proposal.mine);
        self.pending.insert(id, proposal);
        self.send_proposal(id);
    }

    fn send_proposal(&mut self, id: MatchId) {
        let Proposal { room, peer, mine, theirs, held, .. } = &self.pending[&id];
        let offer = || Handshake::Offer { match_id: id, room: room.clone(), mine: *mine, yours: *theirs };
        self.send(*peer, if held.is_some() { Handshake::Accept(id) } else { offer() });
    }

    fn remove_proposal(&mut self, id: MatchId) -> Option<Proposal> {
        let proposal = self.pending.remove(&id)?;
        self.busy.remove(&proposal.mine);
        Some(proposal)
    }

    fn cancel(&mut self, id: MatchId) {
        if let Some(Proposal { room, held: Some(waiter), .. }) = self.remove_proposal(id) {
            self.rooms.admit(&room, waiter);
        }
    }

    fn start(&mut self, id: MatchId) {
        let Some(Proposal { room, peer, mine, theirs, held, .. }) = self.remove_proposal(id) else { return };
        let remote = match held {
            Some(waiter) => waiter.join(theirs, room.terms, id).map(Remote::Referee),
            None => self.rooms.take(&room, mine).map(|waiter| Remote::Game(waiter.pair_with(theirs, room.terms, id))),
        };
        if let Some(remote) = remote {
            self.started(id);
            self.actions.push(Action::Start(id, peer, remote));
        }
    }

    fn send(&mut self, peer: ServerId, message: Handshake) {
        self.actions.push(Action::Send(To::Server(peer), message));
    }
}
