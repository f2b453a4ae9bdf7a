//! The open WebSockets: how many there may be, and how to tell them all to close.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::refusal::Refusal;

/// How long clients get to answer their close frames, counted from the start of a shutdown.
const GRACE: Duration = Duration::from_millis(800);
/// Writing close frames waits on no client, so only a machine that is badly overloaded needs this long.
const CLOSE_FRAMES_TIMEOUT: Duration = Duration::from_secs(20);
/// Each key polls its socket's shutdown token, which takes a lock. With one token, every core would want that lock. With
/// one for each socket, a game took 140 bytes more, and the cache miss was 0.6% of the CPU at 5,000 players.
const SHUTDOWN_GROUPS: usize = 64;

pub struct Connections {
    permits: Arc<Semaphore>,
    max_per_address: Option<usize>,
    /// Empty unless there is a limit for each address.
    by_address: Mutex<HashMap<IpAddr, usize>>,
    shutdown: CancellationToken,
    shutdown_groups: [CancellationToken; SHUTDOWN_GROUPS],
    open: TaskTracker,
    without_close_frame: TaskTracker,
}

/// One socket's share of the limits, given back on drop.
pub struct ConnectionPermit {
    connections: Arc<Connections>,
    address: Option<Box<IpAddr>>,
    /// Its share of `--max-connections`, unless a timed game holds that for it.
    pub place: Option<OwnedSemaphorePermit>,
    _open: TaskTrackerToken,
    without_close_frame: Option<TaskTrackerToken>,
}

impl Connections {
    pub fn new(max: usize, max_per_address: Option<usize>) -> Arc<Connections> {
        let shutdown = CancellationToken::new();
        Arc::new(Connections {
            permits: Arc::new(Semaphore::new(max.min(Semaphore::MAX_PERMITS))),
            max_per_address,
            by_address: Mutex::default(),
            shutdown_groups: std::array::from_fn(|_| shutdown.child_token()),
            shutdown,
            open: TaskTracker::new(),
            without_close_frame: TaskTracker::new(),
        })
    }

    /// A share of `--max-connections`, unless the server is full.
    pub fn free_place(&self) -> Option<OwnedSemaphorePermit> {
        self.permits.clone().try_acquire_owned().ok()
    }

    /// A socket that `replaces` the last one of a timed game is never refused.
    pub fn admit(
        self: &Arc<Connections>,
        address: IpAddr,
        place: Option<OwnedSemaphorePermit>,
        replaces: bool,
    ) -> Result<ConnectionPermit, Refusal> {
        if let Some(max) = self.max_per_address {
            match self.by_address.lock().entry(address).or_default() {
                count if *count >= max && !replaces => return Err(Refusal::AddressFull(address)),
                count => *count += 1,
            }
        }
        Ok(ConnectionPermit {
            connections: self.clone(),
            address: self.max_per_address.map(|_| Box::new(address)),
            place,
            _open: self.open.token(),
            without_close_frame: Some(self.without_close_frame.token()),
        })
    }

    pub fn count(&self) -> usize {
        self.open.len()
    }

    /// Tells every socket to close. Returns once each has sent its close frame and had a moment for the answer.
    pub async fn close_all(&self) {
        let deadline = Instant::now() + GRACE;
        self.shutdown.cancel();
        self.without_close_frame.close();
        self.open.close();
        let _ = timeout(CLOSE_FRAMES_TIMEOUT, self.without_close_frame.wait()).await;
        let _ = timeout_at(deadline, self.open.wait()).await;
    }
}

impl ConnectionPermit {
    /// Cancelled at shutdown.
    pub fn shutdown_token(&self) -> CancellationToken {
        self.connections.shutdown_groups[rand::random_range(0..SHUTDOWN_GROUPS)].clone()
    }

    pub fn is_shutting_down(&self) -> bool {
        self.connections.shutdown.is_cancelled()
    }

    pub fn close_frame_sent(&mut self) {
        self.without_close_frame = None;
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        if let Some(address) = &self.address
            && let Entry::Occupied(mut count) = self.connections.by_address.lock().entry(**address)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
