//! The game with a difference, as a replay file.

use super::difference::Difference;
use super::step::{Cause, setup};
use crate::engine::{Input, Key};
use crate::protocol::replay::{GameResult, ReplayWriter};
use crate::rules::classic::TICK;

/// `None` if no game had started.
pub fn file(difference: &Difference) -> Option<String> {
    if !difference.has_game() {
        return None;
    }
    let (mut file, mut last_tick, mut now) = (ReplayWriter::start(), 0, 0);
    file.start_game(None, None, &setup(&difference.tiles).to_string());
    for played in &difference.moves {
        match played.cause {
            Cause::Tick => (last_tick, now) = (last_tick + TICK, last_tick + TICK),
            Cause::Key(key) => {
                // The replay's ticks come on the exact beat, and each key must stay between the same two.
                now = played.at.clamp(now, last_tick + TICK - 1);
                file.input(now, &Input::Key(Key::Move(key)));
            }
        }
    }
    file.end_game(&GameResult { ms: Some(now), ..GameResult::default() }, None);
    file.end();
    String::from_utf8(file.take()).ok()
}
