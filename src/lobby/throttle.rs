//! Limits how often an onlooker is told of a game, so that a fast player cannot bury a slow reader.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::protocol::{State, Update};

/// At most 30 states a second.
const SPACING: Duration = Duration::from_millis(34);

/// Reads a channel that holds a game's latest state. The first change after a quiet spell passes at once.
pub struct Throttle<T> {
    receiver: watch::Receiver<T>,
    /// A change has come and waits for `not_before`.
    changed: bool,
    not_before: Instant,
    shown: Option<State>,
}

impl<T> Throttle<T> {
    pub fn new(receiver: watch::Receiver<T>) -> Throttle<T> {
        Throttle { receiver, changed: false, not_before: Instant::now(), shown: None }
    }

    /// Completes when there is a change that may be shown. It is false if the sender has gone instead. Cancel safe.
    pub async fn ready(&mut self) -> bool {
        self.changed = self.changed || self.receiver.changed().await.is_ok();
        if Instant::now() < self.not_before {
            sleep_until(self.not_before).await;
        }
        std::mem::take(&mut self.changed)
    }

    /// Tries again later, for an onlooker who cannot take a message now.
    pub fn postpone(&mut self) {
        (self.changed, self.not_before) = (true, Instant::now() + 3 * SPACING);
    }

    /// Makes the next message a whole state, for an onlooker who may have missed some.
    pub fn start_over(&mut self) {
        (self.changed, self.shown) = (true, None);
    }

    /// The message that brings the onlooker to the latest state, which `read` finds in the channel's value.
    pub fn update(&mut self, read: impl FnOnce(&T) -> Option<State>) -> Option<Update> {
        let state = read(&self.receiver.borrow_and_update())?;
        let update = Update::between(self.shown.replace(state).as_ref(), &state)?;
        self.not_before = Instant::now() + SPACING;
        Some(update)
    }
}
