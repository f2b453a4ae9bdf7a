//! The game with a difference, as a replay file.

use super::difference::Difference;
use super::step::{Cause, setup};
use crate::engine::Key;
use crate::protocol::replay::GameResult;
use crate::protocol::replay::write::{FILE_END, WrittenGame, WrittenInput, file_start};
use crate::rules::classic::TICK;

/// `None` if no game had started.
pub fn file(difference: &Difference) -> Option<String> {
    if difference.tiles.is_empty() {
        return None;
    }
    let (mut inputs, mut last_tick, mut now) = (Vec::new(), 0, 0);
    for played in &difference.moves {
        match played.cause {
            Cause::Tick => (last_tick, now) = (last_tick + TICK, last_tick + TICK),
            Cause::Key(key) => {
                // The replay's ticks come on the exact beat, and each key must stay between the same two.
                now = played.at.clamp(now, last_tick + TICK - 1);
                inputs.push(WrittenInput::Key(now, Key::Move(key).name()));
            }
        }
    }
    let (setup, result) = (setup(&difference.tiles).to_string(), GameResult { ms: Some(now), ..GameResult::default() });
    let game = WrittenGame { id: None, name: None, setup: &setup, inputs, result };
    Some(file_start() + &game.text(true) + FILE_END)
}
