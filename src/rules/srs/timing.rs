//! When a piece falls and when it locks. Every time here is time played.

use serde::{Deserialize, Serialize};

use crate::rules::Millis;

pub const MAX_LEVEL: u8 = 20;
pub const LOCK_DELAY: Millis = 500;
const RESETS: u8 = 15;
/// A sixtieth of a second, rounded up.
const FRAME: Millis = 17;
const NANOS_PER_MILLI: u64 = 1_000_000;
/// The nanoseconds that a row takes at each level: (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds, rounded. It is a
/// table because floating point need not give the same result on every machine.
const NANOS_PER_ROW: [u32; MAX_LEVEL as usize] = [
    1_000_000_000,
    793_000_000,
    617_796_000,
    472_729_139,
    355_196_928,
    262_003_550,
    189_677_245,
    134_734_731,
    93_882_249,
    64_151_585,
    42_976_258,
    28_217_678,
    18_153_329,
    11_439_342,
    7_058_616,
    4_263_557,
    2_520_084,
    1_457_139,
    823_907,
    455_398,
];

/// The clocks of one piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    nanos_per_row: u64,
    /// When the piece appeared. Gravity counts its rows from then.
    appeared: Millis,
    /// When gravity's rows were last counted.
    counted: Millis,
    /// Set while the piece is on the ground.
    lock_at: Option<Millis>,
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
    pub fn start(now: Millis, level: u8, footing: Footing) -> Timing {
        let nanos_per_row = NANOS_PER_ROW[usize::from(level.clamp(1, MAX_LEVEL) - 1)].into();
        let mut timing =
            Timing { nanos_per_row, appeared: now, counted: now, lock_at: None, lowest: footing.y, resets_left: None };
        timing.settle(now, footing);
        timing
    }

    /// When the piece will next fall or lock.
    pub fn due(&self) -> Millis {
        self.lock_at.unwrap_or_else(|| {
            // Rows that come faster than frames are gathered into one fall.
            if self.nanos_per_row < FRAME * NANOS_PER_MILLI {
                return self.counted + FRAME;
            }
            self.appeared + ((self.rows_by(self.counted) + 1) * self.nanos_per_row).div_ceil(NANOS_PER_MILLI)
        })
    }

    /// Counts the rows that gravity owes.
    pub fn rows_due(&mut self, now: Millis) -> u32 {
        let since = std::mem::replace(&mut self.counted, now);
        (self.rows_by(now) - self.rows_by(since)) as u32
    }

    /// How far a piece with nothing under it would have fallen by then.
    fn rows_by(&self, time: Millis) -> u64 {
        (time - self.appeared) * NANOS_PER_MILLI / self.nanos_per_row
    }

    /// Once the resets are spent a piece may not be kicked upwards, or it could hover for ever without landing.
    pub fn allows_lift(&self) -> bool {
        self.resets_left != Some(0)
    }

    /// After a move to the side or a turn; `lifted` if a kick raised the piece.
    pub fn reset(&mut self, now: Millis, footing: Footing, lifted: bool) {
        self.resets_left = self.resets_left.or(lifted.then_some(RESETS)).map(|left| left.saturating_sub(1));
        self.settle(now, footing);
    }

    /// After the stack has risen by a row. A piece that `rides` on it gains no time by that.
    pub fn follow_stack(&mut self, now: Millis, footing: Footing, rides: bool) {
        self.lowest -= 1;
        if !rides {
            self.settle(now, footing);
        }
    }

    /// After any change of place.
    pub fn settle(&mut self, now: Millis, footing: Footing) {
        if self.lock_at.is_some() {
            // Gravity owes no rows for time spent on the ground.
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
