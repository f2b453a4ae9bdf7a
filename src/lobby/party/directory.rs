//! The parties whose home is this server.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::handle::Handle;
use crate::protocol::party::Code;

pub const MAX_PARTIES: usize = 10_000;

#[derive(Default)]
pub struct Parties {
    pub(super) by_code: Mutex<HashMap<Code, Handle>>,
    /// Set by whoever saves them, who then waits for `changed`.
    pub are_saved: AtomicBool,
    pub changed: Notify,
    pub(super) are_stopped: AtomicBool,
}

impl Parties {
    pub fn find(&self, code: Code) -> Option<Handle> {
        self.by_code.lock().get(&code).cloned()
    }

    pub fn all(&self) -> Vec<Handle> {
        self.by_code.lock().values().cloned().collect()
    }

    /// Lets go of those that are saved, have been empty for this long, and are not in use.
    pub fn unload(&self, empty_for: Duration) {
        self.by_code.lock().retain(|_, party| {
            let record = party.record.lock();
            party.is_in_use() || !record.is_saved() || record.empty_since.is_none_or(|at| at.elapsed() < empty_for)
        });
    }

    /// Call it before the sockets close, or the round that is running would go to whoever's closes last.
    pub async fn stop(&self) -> Vec<Handle> {
        self.are_stopped.store(true, Ordering::SeqCst);
        let parties = self.all();
        futures_util::future::join_all(parties.iter().map(Handle::stop)).await;
        parties
    }
}

/// Only an empty party gives way.
pub fn make_room(by_code: &mut HashMap<Code, Handle>) -> Option<()> {
    if by_code.len() >= MAX_PARTIES {
        let empty = by_code.iter().filter_map(|(&code, party)| {
            let record = party.record.lock();
            Some((record.worth, record.empty_since?, code))
        });
        let (.., least) = empty.min()?;
        by_code.remove(&least)?.abandon();
    }
    Some(())
}
