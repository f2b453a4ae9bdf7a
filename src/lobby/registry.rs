//! Who is playing, and how many are watching.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use parking_lot::Mutex;

use crate::game::{Doorbell, Game, StateReceiver};
use crate::protocol::GameId;

/// The most ids in one list.
pub const LISTED: usize = 1000;

#[derive(Default)]
pub struct Registry {
    running: Mutex<Running>,
    watchers: AtomicUsize,
}

#[derive(Default)]
struct Running {
    doorbells: HashMap<GameId, Arc<Doorbell>>,
    /// By microseconds since 1970, made unique, so that the lists of several servers can be merged.
    by_start: BTreeMap<u64, GameId>,
}

/// A game is running for as long as this lives.
pub struct Listing<'a> {
    registry: &'a Registry,
    start: u64,
}

/// A watcher is counted for as long as this lives.
pub struct Attendance<'a>(&'a Registry);

impl Registry {
    pub fn list(&self, game: &Game) -> Listing<'_> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        let mut running = self.running.lock();
        let start = running.by_start.last_key_value().map_or(now, |(&last, _)| now.max(last + 1));
        running.by_start.insert(start, game.id());
        running.doorbells.insert(game.id(), game.doorbell());
        Listing { registry: self, start }
    }

    /// When each game started and its id, newest first.
    pub fn newest(&self) -> Vec<(u64, GameId)> {
        self.running.lock().by_start.iter().rev().take(LISTED).map(|(&start, &id)| (start, id)).collect()
    }

    pub fn watch(&self, id: GameId) -> Option<StateReceiver> {
        self.running.lock().doorbells.get(&id).map(|doorbell| doorbell.ring())
    }

    pub fn attend(&self) -> Attendance<'_> {
        self.watchers.fetch_add(1, Ordering::Relaxed);
        Attendance(self)
    }

    pub fn games(&self) -> usize {
        self.running.lock().by_start.len()
    }

    pub fn watchers(&self) -> usize {
        self.watchers.load(Ordering::Relaxed)
    }
}

impl Drop for Listing<'_> {
    fn drop(&mut self) {
        let mut running = self.registry.running.lock();
        if let Some(id) = running.by_start.remove(&self.start) {
            running.doorbells.remove(&id);
        }
    }
}

impl Drop for Attendance<'_> {
    fn drop(&mut self) {
        self.0.watchers.fetch_sub(1, Ordering::Relaxed);
    }
}
