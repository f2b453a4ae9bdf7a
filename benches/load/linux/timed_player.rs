//! A person on the page, in a solo game that nobody watches: each frame tells of the keys since the last one.
//!
//! The keys and the piece are those of the plain player, so that the two cost the rules the same.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::time::Instant;

use serde::Deserialize;

use super::Result;
use super::clients::Script;
use super::measurements::Measurements;
use super::websocket::frames;

const KEYS_PER_FRAME: u64 = 5;
static PATH: LazyLock<String> = LazyLock::new(|| format!("/ws?tiles=O&timed=on&engine={}", tetris::wasm::version()));

/// A correction or an ending has more fields, and fails the run.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ack {
    ack: u64,
    at: u64,
    #[serde(rename = "clock")]
    _clock: u64,
}

#[derive(Default)]
pub struct TimedPlayer {
    start: Option<Instant>,
    keys: u64,
    played_ms: u64,
    frame: Vec<u8>,
    /// When each unanswered frame was sent, and the keys and the time played by its end.
    unanswered: VecDeque<(Instant, (u64, u64))>,
}

impl Script for TimedPlayer {
    fn path(&self) -> &str {
        &PATH
    }

    fn act(&mut self, now: Instant) -> &[u8] {
        let Some(start) = self.start else { return &[] };
        let (from, to) = (self.played_ms, (now - start).as_millis() as u64);
        let mut text = String::new();
        for index in 0..KEYS_PER_FRAME {
            let key = if (self.keys + index).is_multiple_of(2) { "left" } else { "right" };
            text += &format!("{key}@{} ", from + (to - from) * index / KEYS_PER_FRAME);
        }
        self.frame = frames(&[&format!("{text}@{to}")]);
        (self.keys, self.played_ms) = (self.keys + KEYS_PER_FRAME, to);
        self.unanswered.push_back((now, (self.keys, to)));
        &self.frame
    }

    fn on_message(&mut self, message: &[u8], now: Instant, measured: &mut Measurements) -> Result<()> {
        if self.start.is_none() {
            self.start = Some(now);
            return Ok(());
        }
        let Ack { ack, at, .. } = serde_json::from_slice(message).map_err(|error| format!("not an ack: {error}"))?;
        // Of frames that reach the server close together only the first is answered, and the next ack covers the rest.
        let last = self.unanswered.iter().position(|(_, end)| *end == (ack, at)).ok_or("an ack fits no frame")?;
        for (sent, _) in self.unanswered.drain(..=last) {
            measured.replies += KEYS_PER_FRAME as usize;
            measured.latencies.add(now - sent);
        }
        Ok(())
    }

    fn unanswered(&self) -> usize {
        self.unanswered.len() * KEYS_PER_FRAME as usize
    }
}
