//! Replays: the file, and the messages that a recorded game gives.

mod file;
mod lists;
#[cfg(test)]
mod tests;
mod write;

pub use file::{BadReplay, GameResult, IgnoredWords, RecordedGame, read};
pub use write::ReplayWriter;

use super::{Event, GameId, State, Update};
use crate::engine::Engine;
use crate::rules::{Change, Millis};

/// The inputs do not lead to the result that the file states.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the file's result has {key} {stated}, but its inputs give {found}")]
pub struct WrongResult {
    key: &'static str,
    stated: String,
    found: String,
}

impl RecordedGame {
    /// Plays the game, and hands `show` each message that an untimed player with the extras gets, with its time.
    pub fn play(&self, mut show: impl FnMut(Millis, Update)) -> Result<(), WrongResult> {
        let id = self.id.as_ref().and_then(|id| id.parse().ok());
        let state = |engine: &Engine| {
            let state = State::of(engine, id.unwrap_or(GameId::UNKNOWN), None);
            State { event: state.event.map(|event| if self.won_round { Event::Win } else { event }), ..state }
        };
        let mut report = |engine: &Engine, change| {
            let update = Update::of(change, &state(engine), true);
            show(engine.now(), Update { id: update.id.and(id), ..update });
        };
        let mut engine = Engine::new(&self.setup);
        report(&engine, Change::Started);
        let last_input = self.inputs.last().map_or(0, |&(time, _)| time);
        let end = self.result.ms.unwrap_or(last_input);
        let inputs = self.inputs.iter().map(|(time, input)| (*time, Some(input)));
        for (time, input) in inputs.chain([(end, None)]) {
            while let Some(change) = engine.advance(time) {
                report(&engine, change);
            }
            if let Some(Ok(change)) = input.map(|input| engine.apply(time, input)) {
                report(&engine, change);
            }
        }

        // These events come from outside the game, so the inputs cannot confirm them.
        let outside = self.result.event.filter(|event| !matches!(event, Event::GameOver | Event::Finished));
        let last = state(&engine);
        if last.event.is_none() && outside.is_some_and(|event| event != Event::Left) {
            show(engine.now(), Update::ending(&State { event: outside, ..last }));
        }
        check("event", self.result.event.map(Some), last.event.or(outside))?;
        check("ms", self.result.ms, engine.now())?;
        check("score", self.result.score, last.view.score)?;
        check("lines", self.result.lines, last.view.lines)
    }
}

fn check<T: PartialEq + serde::Serialize>(key: &'static str, stated: Option<T>, found: T) -> Result<(), WrongResult> {
    let text = |value: T| serde_json::to_string(&value).unwrap_or_default().replace("null", "none");
    match stated {
        Some(stated) if stated != found => Err(WrongResult { key, stated: text(stated), found: text(found) }),
        _ => Ok(()),
    }
}
