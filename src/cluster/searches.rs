//! Finds the server that has a party, or the timed game of a token.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use super::broker::{Broker, Status};
use super::message::{Message, SearchStatus, ServerId, Sought, To};
use crate::lobby::rejoins::Found;

const TIMEOUT: Duration = Duration::from_secs(1);
/// So that wrong tokens and codes cannot fill the memory while a server is silent.
const MAX_SEARCHES: usize = 4096;

/// A search that cannot be completed drops its reply: a silent server may still have the game.
#[derive(Default)]
pub struct Searches(HashMap<u64, Search>);

struct Search {
    reply: oneshot::Sender<Found<ServerId>>,
    /// The servers that have yet to answer.
    candidates: Vec<ServerId>,
    started: Instant,
}

impl Searches {
    pub fn start(
        &mut self,
        broker: &Broker,
        sought: Sought,
        candidates: Vec<ServerId>,
        reply: oneshot::Sender<Found<ServerId>>,
    ) {
        if broker.status() != Status::Connected || self.0.len() >= MAX_SEARCHES {
            return;
        }
        let search = rand::random();
        broker.send(To::All, Message::Find { search, sought });
        self.0.insert(search, Search { reply, candidates, started: Instant::now() });
    }

    pub fn on_answer(&mut self, from: ServerId, number: u64, status: SearchStatus) {
        let Some(search) = self.0.get_mut(&number) else { return };
        search.candidates.retain(|&candidate| candidate != from);
        let found = match status {
            SearchStatus::Running => Found::Running(from),
            SearchStatus::Spent(event) => Found::Ended(event),
            SearchStatus::Unknown if search.candidates.is_empty() => Found::Unknown,
            SearchStatus::Unknown => return,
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
