//! Carries items both ways between two servers, in order and once each, over a broker that may lose any message.

mod stream;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{Notify, mpsc};

use super::message::{Segment, ServerId};
use stream::Stream;
pub use stream::TICK;

/// One end of a pipe, for one task. What was sent is still delivered after a drop.
pub struct Pipe(Arc<End>);

pub struct End {
    pub peer: ServerId,
    id: u64,
    state: Mutex<State>,
    /// Something has arrived, or there is room again.
    changed: Notify,
    due: mpsc::UnboundedSender<Arc<End>>,
}

#[derive(Default)]
struct State {
    stream: Stream,
    /// It is in the queue of ends that have something to send, which therefore needs no bound.
    is_due: bool,
    is_dropped: bool,
    is_closed: bool,
}

impl Pipe {
    /// It never waits, so the caller heeds [`Pipe::is_full`].
    pub fn send(&self, item: &impl Serialize) {
        let bytes = postcard::to_allocvec(item).unwrap_or_default();
        self.0.change(|state| state.stream.write(&bytes));
    }

    /// `None` once the other end has been dropped or is lost for good. Cancel safe.
    pub async fn receive<T: DeserializeOwned>(&self) -> Option<T> {
        loop {
            let changed = self.0.changed.notified();
            match self.0.change(|state| (state.stream.read(), state.is_closed)) {
                (Some(bytes), _) => return postcard::from_bytes(&bytes).ok(),
                (None, true) => return None,
                (None, false) => changed.await,
            }
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.state.lock().is_full()
    }

    /// Returns when the pipe is not full.
    pub async fn room(&self) {
        let mut changed = self.0.changed.notified();
        while self.is_full() {
            changed.await;
            changed = self.0.changed.notified();
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.0.state.lock().is_dropped = true;
    }
}

impl State {
    fn is_full(&self) -> bool {
        self.stream.is_full() && !self.is_closed
    }
}

impl End {
    fn close(&self) {
        self.state.lock().is_closed = true;
        self.changed.notify_waiters();
    }

    fn change<T>(self: &Arc<End>, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let result = change(&mut state);
        if state.stream.has_segment() && !state.is_due && !state.is_closed {
            state.is_due = true;
            let _ = self.due.send(self.clone());
        }
        result
    }

    /// All that this end has to send now.
    pub fn take_segments(&self, max_bytes: usize, segments: &mut Vec<Segment>) {
        let mut state = self.state.lock();
        state.is_due = false;
        segments.extend(std::iter::from_fn(|| state.stream.segment(self.id, max_bytes)));
    }
}

/// What became of a segment.
pub enum Arrival {
    Handled,
    Opened(Pipe),
    /// Its sender must be told that the pipe has closed.
    Unknown,
}

/// This server's ends of all its pipes.
pub struct Pipes {
    ends: Mutex<HashMap<(ServerId, u64), Arc<End>>>,
    due: mpsc::UnboundedSender<Arc<End>>,
}

impl Pipes {
    /// The receiver gets each end that has something to send.
    pub fn new() -> (Pipes, mpsc::UnboundedReceiver<Arc<End>>) {
        let (due, receiver) = mpsc::unbounded_channel();
        (Pipes { ends: Mutex::default(), due }, receiver)
    }

    pub fn open(&self, peer: ServerId, first: &impl Serialize) -> Pipe {
        let pipe = self.add(peer, rand::random());
        pipe.send(first);
        pipe
    }

    fn add(&self, peer: ServerId, id: u64) -> Pipe {
        let end = Arc::new(End { peer, id, state: Mutex::default(), changed: Notify::new(), due: self.due.clone() });
        self.ends.lock().insert((peer, id), end.clone());
        Pipe(end)
    }

    pub fn receive(&self, peer: ServerId, segment: &Segment) -> Arrival {
        let deliver = |state: &mut State| {
            let was_full = state.is_full();
            state.stream.receive(segment);
            was_full || !segment.bytes.is_empty()
        };
        if let Some(end) = self.ends.lock().get(&(peer, segment.pipe)) {
            if end.change(deliver) {
                end.changed.notify_waiters();
            }
            return Arrival::Handled;
        }
        if segment.opens() {
            let pipe = self.add(peer, segment.pipe);
            pipe.0.change(deliver);
            return Arrival::Opened(pipe);
        }
        // A pipe whose first segment was lost will send that again.
        if segment.taken == 0 { Arrival::Handled } else { Arrival::Unknown }
    }

    pub fn close(&self, peer: ServerId, id: u64) {
        if let Some(end) = self.ends.lock().remove(&(peer, id)) {
            end.close();
        }
    }

    pub fn close_all_to(&self, server: ServerId) {
        for (_, end) in self.ends.lock().extract_if(|&(peer, _), _| peer == server) {
            end.close();
        }
    }

    /// Returns the pipes that it has closed, because they are lost or have delivered their last item.
    pub fn tick(&self) -> Vec<(ServerId, u64)> {
        let tick = |state: &mut State| {
            // The other end may be waiting for room before it reads our last items.
            while state.is_dropped && state.stream.read().is_some() {}
            state.stream.tick();
            state.is_closed |= state.stream.is_lost() || state.is_dropped && state.stream.is_confirmed();
            state.is_closed
        };
        let mut closed = Vec::new();
        for (key, end) in self.ends.lock().extract_if(|_, end| end.change(tick)) {
            end.close();
            closed.push(key);
        }
        closed
    }
}
