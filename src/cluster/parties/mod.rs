//! Lets a connection here visit a party on another server.
//!
//! What is said in a visit arrives once and in order, also across an outage of the broker. A party's frames go once to
//! each server that has a page of it, so the traffic grows with the players and not with their square.

mod guests;
mod hosts;

use tokio::time::Instant;

use super::PEER_TIMEOUT;
use super::message::{ServerId, Talk};
use crate::contest::outbox::Outbox;
pub use guests::RemoteGuests;
pub use hosts::RemoteParties;

/// This server's end of one visit.
struct Conversation<Mine> {
    peer: ServerId,
    said: Outbox<Mine>,
    heard: u64,
    give_up_at: Instant,
}

impl<Mine: Clone> Conversation<Mine> {
    fn new(peer: ServerId, give_up_at: Instant) -> Conversation<Mine> {
        Conversation { peer, said: Outbox::default(), heard: 0, give_up_at }
    }

    /// All that the peer has not confirmed.
    fn talk(&self) -> Talk<Mine> {
        Talk { said: self.said.clone(), heard: self.heard }
    }

    /// The items that are new.
    fn hear<Theirs: Clone>(&mut self, talk: &Talk<Theirs>) -> Vec<Theirs> {
        self.said.confirm(talk.heard);
        self.give_up_at = Instant::now() + PEER_TIMEOUT;
        talk.said.take_new(&mut self.heard).to_vec()
    }

    fn has_timed_out(&self) -> bool {
        self.give_up_at <= Instant::now()
    }
}
