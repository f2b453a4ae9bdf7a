//! A program: sends its next keys as soon as the last are answered, with gravity off.

use std::rc::Rc;
use std::time::Instant;

use super::Result;
use super::clients::{Script, is_lock};
use super::measurements::Measurements;
use super::websocket::frames;

/// Five Os side by side clear two rows, so the game never ends.
const PLACEMENTS: [&[&str]; 5] = [
    &["cw", "left", "left", "left", "left", "drop"],
    &["cw", "left", "left", "drop"],
    &["cw", "drop"],
    &["cw", "right", "right", "drop"],
    &["cw", "right", "right", "right", "right", "drop"],
];

/// Keys that go in one write.
struct Batch {
    frames: Vec<u8>,
    keys: usize,
    locks: bool,
}

pub struct Bot {
    batches: Rc<[Batch]>,
    batch: usize,
    sent: Instant,
    unanswered: usize,
    begun: bool,
}

impl Bot {
    pub fn placing() -> impl Fn(usize) -> Bot {
        Bot::repeating(PLACEMENTS.into_iter())
    }

    pub fn key_by_key() -> impl Fn(usize) -> Bot {
        Bot::repeating(PLACEMENTS.into_iter().flat_map(|keys| keys.chunks(1)))
    }

    fn repeating(batches: impl Iterator<Item = &'static [&'static str]>) -> impl Fn(usize) -> Bot {
        let batch = |keys: &[&str]| Batch { frames: frames(keys), keys: keys.len(), locks: keys.ends_with(&["drop"]) };
        let batches: Rc<[Batch]> = batches.map(batch).collect();
        move |_| Bot {
            batches: batches.clone(),
            batch: batches.len() - 1,
            sent: Instant::now(),
            unanswered: 0,
            begun: false,
        }
    }
}

impl Script for Bot {
    fn path(&self) -> &str {
        "/ws?tiles=O&gravity=off"
    }

    fn act(&mut self, now: Instant) -> &[u8] {
        self.batch = (self.batch + 1) % self.batches.len();
        let batch = &self.batches[self.batch];
        (self.sent, self.unanswered) = (now, batch.keys);
        &batch.frames
    }

    fn on_message(&mut self, message: &[u8], now: Instant, measured: &mut Measurements) -> Result<()> {
        if !std::mem::replace(&mut self.begun, true) {
            return Ok(());
        }
        self.unanswered = self.unanswered.checked_sub(1).ok_or("a message answers no key")?;
        if is_lock(message)? != (self.unanswered == 0 && self.batches[self.batch].locks) {
            return Err("a reply does not fit its key".into());
        }
        measured.replies += 1;
        if self.unanswered == 0 {
            measured.latencies.add(now - self.sent);
        }
        Ok(())
    }

    fn unanswered(&self) -> usize {
        self.unanswered
    }
}
