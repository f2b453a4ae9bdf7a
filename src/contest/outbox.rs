//! Items that cross a link which may lose, repeat or reorder its messages. Each arrives once, and in order.

/// The sender repeats all of this until the receiver's own total confirms it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outbox<T> {
    /// How many items were ever sent.
    pub sent: u64,
    /// The last of those.
    pub unconfirmed: Vec<T>,
}

impl<T> Default for Outbox<T> {
    fn default() -> Outbox<T> {
        Outbox { sent: 0, unconfirmed: Vec::new() }
    }
}

impl<T> Outbox<T> {
    pub fn push(&mut self, item: T) {
        self.unconfirmed.push(item);
        self.sent += 1;
    }

    /// Forgets what the receiver is known to have.
    pub fn confirm(&mut self, received: u64) {
        self.unconfirmed.drain(..self.first_after(received));
    }

    /// For the receiver: the items beyond its total, which this raises.
    pub fn take_new(&self, received: &mut u64) -> &[T] {
        let new = &self.unconfirmed[self.first_after(*received)..];
        *received += new.len() as u64;
        new
    }

    fn first_after(&self, received: u64) -> usize {
        (self.unconfirmed.len() as u64).saturating_sub(self.sent.saturating_sub(received)) as usize
    }
}
