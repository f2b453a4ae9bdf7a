//! The open WebSockets: how many there may be, and how to tell them all to close.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Waker;
use std::time::Duration;

use parking_lot::Mutex;
use slab::Slab;

/// A socket learns of shutdown from a flag and one wake-up, since awaiting a shared signal would take a lock per key.
pub struct Seats {
    capacity: usize,
    taken: Mutex<Slab<Waker>>,
    closing: AtomicBool,
}

/// One socket's place, given back on drop.
pub struct Seat {
    seats: Arc<Seats>,
    number: usize,
}

impl Seats {
    pub fn new(capacity: usize) -> Arc<Seats> {
        Arc::new(Seats { capacity, taken: Mutex::default(), closing: AtomicBool::new(false) })
    }

    pub fn take(self: &Arc<Seats>) -> Option<Seat> {
        let mut taken = self.taken.lock();
        (taken.len() < self.capacity).then(|| Seat { seats: self.clone(), number: taken.insert(Waker::noop().clone()) })
    }

    /// Tells every socket to close, and waits until all have.
    pub async fn close_all(&self) {
        self.closing.store(true, Ordering::SeqCst);
        self.taken.lock().iter().for_each(|(_, waker)| waker.wake_by_ref());
        while !self.taken.lock().is_empty() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }
}

impl Seat {
    pub fn wake_on_closing(&self, waker: &Waker) {
        self.seats.taken.lock()[self.number] = waker.clone();
    }

    pub fn is_closing(&self) -> bool {
        self.seats.closing.load(Ordering::SeqCst)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.taken.lock().remove(self.number);
    }
}
