//! Who is playing, and how many are watching.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use parking_lot::Mutex;

use crate::game::{StateReceiver, Watchers, WatchersHandle};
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
    by_id: HashMap<GameId, Arc<WatchersHandle>>,
    /// By microseconds since 1970, made unique, so that the lists of several servers can be merged.
    by_start: BTreeMap<u64, GameId>,
}

/// A game is running for as long as this lives.
pub struct Registration<'a> {
    registry: &'a Registry,
    start: u64,
}

/// A watcher is counted for as long as this lives.
pub struct WatcherCount<'a>(&'a Registry);

impl Registry {
    pub fn register(&self, id: GameId, watchers: &Watchers) -> Registration<'_> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        let mut running = self.running.lock();
        let start = running.by_start.last_key_value().map_or(now, |(&last, _)| now.max(last + 1));
        running.by_start.insert(start, id);
        running.by_id.insert(id, watchers.handle());
        Registration { registry: self, start }
    }

    /// When each game started and its id, newest first.
    pub fn newest(&self) -> Vec<(u64, GameId)> {
        self.running.lock().by_start.iter().rev().take(LISTED).map(|(&start, &id)| (start, id)).collect()
    }

    pub fn has(&self, id: GameId) -> bool {
        self.running.lock().by_id.contains_key(&id)
    }

    pub fn watch(&self, id: GameId) -> Option<StateReceiver> {
        self.running.lock().by_id.get(&id).map(|watchers| watchers.subscribe())
    }

    pub fn count_watcher(&self) -> WatcherCount<'_> {
        self.watchers.fetch_add(1, Ordering::Relaxed);
        WatcherCount(self)
    }

    pub fn games(&self) -> usize {
        self.running.lock().by_start.len()
    }

    pub fn watchers(&self) -> usize {
        self.watchers.load(Ordering::Relaxed)
    }
}

impl Drop for Registration<'_> {
    fn drop(&mut self) {
        let mut running = self.registry.running.lock();
        if let Some(id) = running.by_start.remove(&self.start) {
            running.by_id.remove(&id);
        }
    }
}

impl Drop for WatcherCount<'_> {
    fn drop(&mut self) {
        self.0.watchers.fetch_sub(1, Ordering::Relaxed);
    }
}
