//! A party's sockets: players who scatter a piece a second, and lobby sockets that are shown all the boards.

use std::time::Instant;

use super::Result;
use super::clients::{Script, is_lock};
use super::measurements::Measurements;
use super::websocket::frames;

/// Three piles, none of which reaches the top in 12 s.
const KEYS: [&str; 15] = [
    "left", "left", "left", "left", "drop", "right", "right", "right", "right", "drop", "cw", "left", "right", "ccw",
    "drop",
];

pub struct Guest {
    path: String,
    /// A lobby socket has none.
    keys: Vec<Vec<u8>>,
    /// `None` until its game starts.
    next_key: Option<usize>,
    index: usize,
}

impl Guest {
    /// The lobby sockets come first.
    pub fn of(code: &str, lobbies: usize) -> impl Fn(usize) -> Guest {
        move |index| {
            let (path, keys) = match index < lobbies {
                true => (format!("/api/parties/{code}/lobby"), Vec::new()),
                false => (format!("/ws?party={code}&name=player-{index}"), KEYS.map(|key| frames(&[key])).into()),
            };
            Guest { path, keys, next_key: None, index }
        }
    }
}

impl Script for Guest {
    fn path(&self) -> &str {
        &self.path
    }

    fn first_frames(&self) -> Vec<u8> {
        if self.keys.is_empty() { frames(&[r#"{"watch":{}}"#]) } else { Vec::new() }
    }

    fn act(&mut self, _: Instant) -> &[u8] {
        let Some(next) = &mut self.next_key else { return &[] };
        *next = (*next + 1) % KEYS.len();
        &self.keys[*next]
    }

    fn on_message(&mut self, message: &[u8], _: Instant, measured: &mut Measurements) -> Result<()> {
        // With the head of its frame.
        let bytes = message.len() + if message.len() < 126 { 2 } else { 4 };
        if self.keys.is_empty() {
            measured.lobby_bytes += bytes;
            return Ok(());
        }
        measured.game_bytes += bytes;
        is_lock(message)?;
        if message.starts_with(b"{\"live\"") {
            // Each starts at another key, so that the locks are spread over the second.
            self.next_key.get_or_insert(self.index % KEYS.len());
            measured.replies += 1;
        }
        Ok(())
    }

    fn unanswered(&self) -> usize {
        0
    }
}
