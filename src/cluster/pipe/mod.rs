//! Carries items both ways between two servers, in order and once each, over a broker that may lose any message.

mod stream;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;

use super::message::{Segment, ServerId};
use stream::Stream;
pub use stream::TICK;

/// One end of a pipe, for one task. What was sent is still delivered after a drop.
pub struct Pipe(Arc<End>);

pub struct End {
    pub peer: ServerId,
    id: u64,
    state: Mutex<State>,
    due: mpsc::UnboundedSender<Arc<End>>,
}

#[derive(Default)]
struct State {
    stream: Stream,
    waker: Option<Waker>,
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

    /// `None` once the other end has been dropped or is lost for good.
    pub fn poll_receive<T: DeserializeOwned>(&self, context: &Context) -> Poll<Option<T>> {
        self.0.change(|state| match state.stream.read() {
            Some(bytes) => Poll::Ready(postcard::from_bytes(&bytes).ok()),
            None if state.is_closed => Poll::Ready(None),
            None => state.wait(context),
        })
    }

    /// Cancel safe.
    pub async fn receive<T: DeserializeOwned>(&self) -> Option<T> {
        poll_fn(|context| self.poll_receive(context)).await
    }

    pub fn is_full(&self) -> bool {
        self.0.state.lock().is_full()
    }

    /// Ready when the pipe is not full.
    pub fn poll_room(&self, context: &Context) -> Poll<()> {
        let mut state = self.0.state.lock();
        if state.is_full() { state.wait(context) } else { Poll::Ready(()) }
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

    fn wait<T>(&mut self, context: &Context) -> Poll<T> {
        self.waker = Some(context.waker().clone());
        Poll::Pending
    }

    fn wake(&mut self) {
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
    }

    fn close(&mut self) {
        self.is_closed = true;
        self.wake();
    }
}

impl End {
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
        let end = Arc::new(End { peer, id, state: Mutex::default(), due: self.due.clone() });
        self.ends.lock().insert((peer, id), end.clone());
        Pipe(end)
    }

    pub fn receive(&self, peer: ServerId, segment: &Segment) -> Arrival {
        let deliver = |state: &mut State| {
            let was_full = state.is_full();
            state.stream.receive(segment);
            if was_full || !segment.bytes.is_empty() {
                state.wake();
            }
        };
        if let Some(end) = self.ends.lock().get(&(peer, segment.pipe)) {
            end.change(deliver);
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
            end.change(State::close);
        }
    }

    pub fn close_all_to(&self, server: ServerId) {
        for (_, end) in self.ends.lock().extract_if(|&(peer, _), _| peer == server) {
            end.change(State::close);
        }
    }

    /// Returns the pipes that it has closed, because they are lost or have delivered their last item.
    pub fn tick(&self) -> Vec<(ServerId, u64)> {
        let tick = |state: &mut State| {
            // The other end may be waiting for room before it reads our last items.
            while state.is_dropped && state.stream.read().is_some() {}
            state.stream.tick();
            if state.stream.is_lost() || state.is_dropped && state.stream.is_confirmed() {
                state.close();
            }
            state.is_closed
        };
        self.ends.lock().extract_if(|_, end| end.change(tick)).map(|(key, _)| key).collect()
    }
}
