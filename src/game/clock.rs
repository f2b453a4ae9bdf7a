//! A game's time, which stands still while it is paused.

use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::rules::classic::TICK;

pub struct Clock {
    /// `None` without gravity.
    interval: Option<Interval>,
    /// When the game would have started had it never been paused.
    origin: Instant,
    /// The time played at which the next tick falls.
    due: Duration,
    paused_at: Option<Instant>,
}

impl Clock {
    pub fn start(gravity: bool) -> Clock {
        let origin = Instant::now();
        let interval = gravity.then(|| {
            let mut interval = interval_at(origin + TICK, TICK);
            // After a stall: one tick, then back on the beat.
            interval.set_missed_tick_behavior(MissedTickBehavior::Skip);
            interval
        });
        Clock { interval, origin, due: TICK, paused_at: None }
    }

    /// The time played.
    pub fn now(&self) -> Duration {
        self.paused_at.unwrap_or_else(Instant::now) - self.origin
    }

    pub fn poll_tick(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let (Some(interval), None) = (&mut self.interval, self.paused_at) else { return Poll::Pending };
        ready!(interval.poll_tick(cx));
        let now = self.now();
        while self.due <= now {
            self.due += TICK;
        }
        Poll::Ready(())
    }

    /// Moves the next tick to this time played.
    pub fn tick_at(&mut self, due: Duration) {
        if let Some(interval) = self.interval.as_mut().filter(|_| due != self.due) {
            self.due = due;
            interval.reset_at(self.origin + due);
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.paused_at.get_or_insert_with(Instant::now);
        } else if let Some(since) = self.paused_at.take() {
            self.origin += since.elapsed();
            if let Some(interval) = &mut self.interval {
                interval.reset_at(self.origin + self.due);
            }
        }
    }
}
