//! One end of a pipe, as a value with no I/O or clock. Bytes are numbered, and repeated until the reader has taken them.

use std::collections::VecDeque;
use std::time::Duration;

use crate::cluster::message::Segment;

/// How often [`Stream::tick`] is called. Counting ticks blames nobody for a time when this server stood still.
pub const TICK: Duration = Duration::from_millis(250);
/// A confirmation may wait for the reader's next tick, so this leaves one more for the way there and back.
const TICKS_UNTIL_REPEAT: u8 = 3;
const TICKS_UNTIL_KEEP_ALIVE: u8 = 4;
/// 10.5 s, as for a whole server.
pub const TICKS_UNTIL_LOST: u8 = 42;
/// The most bytes that are on their way or wait for the reader.
pub const WINDOW: usize = 32 * 1024;
/// Each item follows its length.
const LENGTH_BYTES: usize = size_of::<u32>();

#[derive(Default)]
pub struct Stream {
    unconfirmed: VecDeque<u8>,
    confirmed: u64,
    /// How many of the unconfirmed bytes are on their way.
    sent: usize,
    unread: VecDeque<u8>,
    received: u64,
    taken: u64,
    /// The value of `taken` that the other end was last told.
    reported: u64,
    must_report: bool,
    ticks_unconfirmed: u8,
    ticks_since_sent: u8,
    ticks_since_heard: u8,
}

impl Stream {
    pub fn write(&mut self, item: &[u8]) {
        self.unconfirmed.extend((item.len() as u32).to_le_bytes());
        self.unconfirmed.extend(item);
    }

    pub fn read(&mut self) -> Option<Vec<u8>> {
        let item = self.next_item_end().map(|end| self.unread.drain(..end).skip(LENGTH_BYTES).collect());
        // The start of an item counts as taken, or one that is larger than the window could never arrive.
        let waiting = if self.next_item_end().is_some() { self.unread.len() } else { 0 };
        self.taken = self.taken.max(self.received - waiting as u64);
        self.must_report |= self.taken - self.reported >= WINDOW as u64 / 4;
        item
    }

    fn next_item_end(&self) -> Option<usize> {
        let length = (self.unread.len() >= LENGTH_BYTES).then(|| std::array::from_fn(|index| self.unread[index]))?;
        LENGTH_BYTES.checked_add(u32::from_le_bytes(length) as usize).filter(|&end| end <= self.unread.len())
    }

    /// What is written now would wait for the window.
    pub fn is_full(&self) -> bool {
        self.unconfirmed.len() >= WINDOW
    }

    pub fn is_confirmed(&self) -> bool {
        self.unconfirmed.is_empty()
    }

    pub fn is_lost(&self) -> bool {
        self.ticks_since_heard >= TICKS_UNTIL_LOST
    }

    /// Bytes that follow a gap are dropped, and come again.
    pub fn receive(&mut self, segment: &Segment) {
        self.ticks_since_heard = 0;
        let confirmed = segment.taken.saturating_sub(self.confirmed).min(self.unconfirmed.len() as u64) as usize;
        if confirmed > 0 {
            self.unconfirmed.drain(..confirmed);
            self.confirmed += confirmed as u64;
            self.sent = self.sent.saturating_sub(confirmed);
            self.ticks_unconfirmed = 0;
        }
        let known = self.received.checked_sub(segment.offset);
        if let Some(new) = known.and_then(|known| segment.bytes.get(usize::try_from(known).ok()?..)) {
            self.unread.extend(new);
            self.received += new.len() as u64;
        }
    }

    pub fn tick(&mut self) {
        self.ticks_since_heard = self.ticks_since_heard.saturating_add(1);
        self.ticks_since_sent = self.ticks_since_sent.saturating_add(1);
        self.must_report |= self.taken > self.reported || self.ticks_since_sent >= TICKS_UNTIL_KEEP_ALIVE;
        self.ticks_unconfirmed += u8::from(self.sent > 0);
        if self.ticks_unconfirmed == TICKS_UNTIL_REPEAT {
            self.ticks_unconfirmed = 0;
            self.sent = 0;
        }
    }

    pub fn has_segment(&self) -> bool {
        self.must_report || self.sent < self.unconfirmed.len().min(WINDOW)
    }

    /// The next segment to send, with at most `max_bytes`.
    pub fn segment(&mut self, pipe: u64, max_bytes: usize) -> Option<Segment> {
        if !self.has_segment() {
            return None;
        }
        let start = self.sent;
        self.sent = self.unconfirmed.len().min(WINDOW).min(start + max_bytes);
        self.reported = self.taken;
        self.must_report = false;
        self.ticks_since_sent = 0;
        let bytes = self.unconfirmed.range(start..self.sent).copied().collect();
        Some(Segment { pipe, taken: self.taken, offset: self.confirmed + start as u64, bytes })
    }
}
