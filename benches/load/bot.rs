//! A program: sends its next keys as soon as the last are answered, with gravity off.

use std::rc::Rc;
use std::time::Instant;

use crate::Result;
use crate::link::frames;
use crate::swarm::{Script, is_lock};
use crate::tally::Tally;

/// Five Os side by side clear two rows, so the game never ends.
const PLACEMENTS: [&[&str]; 5] = [
    &["cw", "left", "left", "left", "left", "drop"],
    &["cw", "left", "left", "drop"],
    &["cw", "drop"],
    &["cw", "right", "right", "drop"],
    &["cw", "right", "right", "right", "right", "drop"],
];

/// Keys that go in one write.
struct Turn {
    frames: Vec<u8>,
    keys: usize,
    locks: bool,
}

pub struct Bot {
    turns: Rc<[Turn]>,
    turn: usize,
    sent: Instant,
    owed: usize,
    begun: bool,
}

impl Bot {
    pub fn placing() -> impl Fn(usize) -> Bot {
        Bot::repeating(PLACEMENTS.into_iter())
    }

    pub fn key_by_key() -> impl Fn(usize) -> Bot {
        Bot::repeating(PLACEMENTS.into_iter().flat_map(|keys| keys.chunks(1)))
    }

    fn repeating(turns: impl Iterator<Item = &'static [&'static str]>) -> impl Fn(usize) -> Bot {
        let turn = |keys: &[&str]| Turn { frames: frames(keys), keys: keys.len(), locks: keys.ends_with(&["drop"]) };
        let turns: Rc<[Turn]> = turns.map(turn).collect();
        move |_| Bot { turns: turns.clone(), turn: turns.len() - 1, sent: Instant::now(), owed: 0, begun: false }
    }
}

impl Script for Bot {
    fn path(&self) -> &str {
        "/ws?tiles=O&gravity=off"
    }

    fn act(&mut self, now: Instant) -> &[u8] {
        self.turn = (self.turn + 1) % self.turns.len();
        let turn = &self.turns[self.turn];
        (self.sent, self.owed) = (now, turn.keys);
        &turn.frames
    }

    fn hear(&mut self, message: &[u8], now: Instant, tally: &mut Tally) -> Result<()> {
        if !std::mem::replace(&mut self.begun, true) {
            return Ok(());
        }
        self.owed = self.owed.checked_sub(1).ok_or("a message answers no key")?;
        if is_lock(message)? != (self.owed == 0 && self.turns[self.turn].locks) {
            return Err("a reply does not fit its key".into());
        }
        tally.replies += 1;
        if self.owed == 0 {
            tally.latencies.add(now - self.sent);
        }
        Ok(())
    }

    fn owed(&self) -> usize {
        self.owed
    }
}
