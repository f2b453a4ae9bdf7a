//! A person: presses keys on a schedule while the piece falls.
//!
//! The piece is an O that steps between x = 3 and x = 4. It always lands on the one before, so no key is ever
//! blocked, and the game lasts about 50 s. A message that changes x is a reply; any other is a tick.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::Result;
use super::clients::{Script, is_lock};
use super::measurements::Measurements;
use super::websocket::{after, frames};

const TICK: Duration = Duration::from_millis(500);
const SPAWN_X: i32 = 4;
static LEFT: LazyLock<Vec<u8>> = LazyLock::new(|| frames(&["left"]));
static RIGHT: LazyLock<Vec<u8>> = LazyLock::new(|| frames(&["right"]));

#[derive(Default)]
pub struct Player {
    /// Columns to the right of where pieces spawn.
    offset: i32,
    /// When each unanswered key was sent, and which way it moves the piece.
    unanswered: VecDeque<(Instant, i32)>,
    start: Option<Instant>,
    /// The point of the game's grid that is nearest to its last tick.
    last_tick: u32,
}

impl Player {
    /// Measured from the nearest point of the grid, unless a point was skipped: a long stall is not an early tick.
    fn tick_error(&mut self, now: Instant) -> Duration {
        let age = now - self.start.unwrap_or(now);
        let nearest = age.div_duration_f64(TICK).round() as u32;
        let due = TICK * nearest.min(self.last_tick + 1);
        self.last_tick = nearest;
        age.abs_diff(due)
    }
}

impl Script for Player {
    fn path(&self) -> &str {
        "/ws?tiles=O"
    }

    fn act(&mut self, now: Instant) -> &[u8] {
        if self.start.is_none() {
            return &[];
        }
        let heading = self.offset + self.unanswered.iter().map(|(_, step)| step).sum::<i32>();
        let (step, key) = if heading < 0 { (1, &RIGHT) } else { (-1, &LEFT) };
        self.unanswered.push_back((now, step));
        key
    }

    fn on_message(&mut self, message: &[u8], now: Instant, measured: &mut Measurements) -> Result<()> {
        if self.start.is_none() {
            self.start = Some(now);
            return Ok(());
        }
        let offset = column(message).ok_or("a message has no live piece")? - SPAWN_X;
        let moved = offset - std::mem::replace(&mut self.offset, offset);
        if is_lock(message)? || moved == 0 {
            measured.tick_errors.add(self.tick_error(now));
            return Ok(());
        }
        let (sent, _) = self.unanswered.pop_front().filter(|(_, step)| *step == moved).ok_or("a reply fits no key")?;
        measured.replies += 1;
        measured.latencies.add(now - sent);
        Ok(())
    }

    fn unanswered(&self) -> usize {
        self.unanswered.len()
    }
}

pub fn column(message: &[u8]) -> Option<i32> {
    let field = after(message, b"\"live\":[")?.split(|byte| *byte == b',').nth(2)?;
    str::from_utf8(field).ok()?.parse().ok()
}
