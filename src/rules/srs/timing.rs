//! When a piece falls and when it locks. Every time here is time played.

use std::time::Duration;

const LOCK_DELAY: Duration = Duration::from_millis(500);
const RESETS: u8 = 15;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// The clocks of one piece.
#[derive(Clone, Debug)]
pub struct Timing {
    per_row: Duration,
    /// The last beat of gravity that has been counted. Beats run from the piece's appearance.
    beat: Duration,
    /// When the piece last fell, or began to.
    fell: Duration,
    /// Set while the piece is on the ground.
    lock_at: Option<Duration>,
    lowest: i8,
    /// `None` until the piece has touched something at its lowest row; moves are free until then.
    resets_left: Option<u8>,
}

/// Where a piece stands after a change.
#[derive(Clone, Copy)]
pub struct Footing {
    /// The y of its lowest cell.
    pub y: i8,
    pub grounded: bool,
}

impl Timing {
    pub fn start(now: Duration, level: u8, footing: Footing) -> Timing {
        let steps = i32::from(level) - 1;
        let per_row = Duration::from_secs_f64((0.8 - 0.007 * f64::from(steps)).powi(steps));
        let mut timing = Timing { per_row, beat: now, fell: now, lock_at: None, lowest: footing.y, resets_left: None };
        timing.settle(now, footing);
        timing
    }

    /// When the piece will next fall or lock.
    pub fn due(&self) -> Duration {
        // Rows that come faster than frames are gathered into one fall.
        self.lock_at.unwrap_or(if self.per_row < FRAME { self.fell + FRAME } else { self.beat + self.per_row })
    }

    /// Counts the rows that gravity owes.
    pub fn rows_due(&mut self, now: Duration) -> u32 {
        let rows = (now.saturating_sub(self.beat).as_nanos() / self.per_row.as_nanos()) as u32;
        self.beat += self.per_row * rows;
        self.fell = now;
        rows
    }

    /// Once the resets are spent a piece may not be kicked upwards, or it could hover for ever without landing.
    pub fn allows_lift(&self) -> bool {
        self.resets_left != Some(0)
    }

    /// After a move to the side or a turn; `lifted` if a kick raised the piece.
    pub fn reset(&mut self, now: Duration, footing: Footing, lifted: bool) {
        self.resets_left = self.resets_left.or(lifted.then_some(RESETS)).map(|left| left.saturating_sub(1));
        self.settle(now, footing);
    }

    /// After any change of place.
    pub fn settle(&mut self, now: Duration, footing: Footing) {
        if self.lock_at.is_some() {
            // Beats that passed on the ground are not owed.
            self.rows_due(now);
        }
        if footing.y > self.lowest {
            (self.lowest, self.resets_left) = (footing.y, None);
        }
        self.lock_at = footing.grounded.then(|| match self.resets_left.get_or_insert(RESETS) {
            0 => now,
            _ => now + LOCK_DELAY,
        });
    }
}
