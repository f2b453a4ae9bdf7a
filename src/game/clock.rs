//! Turns the machine's time into time played, which stands still in a pause and while the server is stalled.

use std::time::Duration;

use tokio::time::Instant;

use crate::engine::Engine;
use crate::metrics;
use crate::rules::classic::TICK;
use crate::rules::{Millis, Ruleset};

/// Under modern rules, a fall or lock that is later than this means that the server was stalled.
const STALL: Millis = 100;

pub struct Clock {
    /// When the game would have started, had it never stood still.
    origin: Instant,
    paused_at: Option<Instant>,
}

impl Clock {
    pub fn start() -> Clock {
        Clock { origin: Instant::now(), paused_at: None }
    }

    /// The time played. If the engine's next tick is long overdue, the time since then does not count.
    pub fn read(&mut self, engine: &Engine) -> Millis {
        let elapsed = self.paused_at.unwrap_or_else(Instant::now) - self.origin;
        let now = elapsed.as_millis() as Millis;
        let Some(due) = engine.due().filter(|&due| due <= now) else { return now };
        metrics::TICK_LATENESS.observe((elapsed - Duration::from_millis(due)).as_secs_f64());
        let late = now - due;
        let stalled = match engine.ruleset() {
            // Whole ticks, so that the later ones keep their rhythm.
            Ruleset::Classic => late - late % TICK,
            Ruleset::Srs if late > STALL => late,
            Ruleset::Srs => 0,
        };
        self.origin += Duration::from_millis(stalled);
        now - stalled
    }

    /// The time played, but short of any fall that is overdue: a game that has ended takes no further step.
    pub fn read_until_due(&self, engine: &Engine) -> Millis {
        let now = (self.paused_at.unwrap_or_else(Instant::now) - self.origin).as_millis() as Millis;
        engine.due().map_or(now, |due| now.min(due.saturating_sub(1)))
    }

    /// When the time played will reach `time`, if nothing stops it.
    pub fn instant_at(&self, time: Millis) -> Instant {
        self.origin + Duration::from_millis(time)
    }

    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.paused_at.get_or_insert_with(Instant::now);
        } else if let Some(since) = self.paused_at.take() {
            self.origin += since.elapsed();
        }
    }
}
