//! Finds the server whose timed game has a token.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use super::broker::{Broker, Status};
use super::message::{Message, ServerId, To, TokenStatus};
use crate::lobby::rejoins::Found;
use crate::protocol::Token;

const TIMEOUT: Duration = Duration::from_secs(1);
/// So that wrong tokens cannot fill the memory while a server is silent.
const MAX_SEARCHES: usize = 4096;

/// A search that cannot be completed drops its reply: a silent server may still have the game.
#[derive(Default)]
pub struct TokenSearches(HashMap<u64, Search>);

struct Search {
    reply: oneshot::Sender<Found<ServerId>>,
    /// The servers that have yet to answer.
    candidates: Vec<ServerId>,
    started: Instant,
}

impl TokenSearches {
    pub fn start(
        &mut self,
        broker: &Broker,
        token: Token,
        candidates: Vec<ServerId>,
        reply: oneshot::Sender<Found<ServerId>>,
    ) {
        if broker.status() != Status::Connected || self.0.len() >= MAX_SEARCHES {
            return;
        }
        let search = rand::random();
        broker.send(To::All, Message::FindToken { search, token });
        self.0.insert(search, Search { reply, candidates, started: Instant::now() });
    }

    pub fn on_answer(&mut self, from: ServerId, number: u64, status: TokenStatus) {
        let Some(search) = self.0.get_mut(&number) else { return };
        search.candidates.retain(|&candidate| candidate != from);
        let found = match status {
            TokenStatus::Running => Found::Running(from),
            TokenStatus::Spent(event) => Found::Ended(event),
            TokenStatus::Unknown if search.candidates.is_empty() => Found::Unknown,
            TokenStatus::Unknown => return,
        };
        self.0.remove(&number).map(|search| search.reply.send(found));
    }

    /// A server that knows of no others has waited too, since it may only just have joined them.
    pub fn remove_expired(&mut self) {
        for (_, search) in self.0.extract_if(|_, search| search.started.elapsed() > TIMEOUT) {
            if search.candidates.is_empty() {
                let _ = search.reply.send(Found::Unknown);
            }
        }
    }
}
