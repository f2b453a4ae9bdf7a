//! The messages that a recorded game gives, and whether they lead to its result.

use super::RecordedGame;
use crate::engine::Engine;
use crate::protocol::{Event, GameId, State, Update, json};
use crate::rules::{Change, Ignored, Millis};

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
        let engine = self.run(|engine, _, outcome| {
            if let Ok(change) = outcome {
                show(engine.now(), self.message(engine, change));
            }
        });
        // A player who has left gets no message.
        if let Some(event) = self.outside_event(&engine).filter(|&event| event != Event::Left) {
            show(engine.now(), Update { event: Some(event), ..Update::default() });
        }
        self.check(&engine)
    }

    /// Plays it to its end. `see` gets each change and each ignored input, with the count of inputs played by then.
    pub fn run(&self, mut see: impl FnMut(&Engine, usize, Result<Change, Ignored>)) -> Engine {
        let mut engine = Engine::new(&self.setup);
        see(&engine, 0, Ok(Change::Started));
        let end = self.result.ms.or(self.inputs.last().map(|&(time, _)| time)).unwrap_or(0);
        let inputs = self.inputs.iter().map(|(time, input)| (*time, Some(input)));
        for (count, (time, input)) in inputs.chain([(end, None)]).enumerate() {
            while let Some(change) = engine.advance(time) {
                see(&engine, count, Ok(change));
            }
            if let Some(outcome) = input.map(|input| engine.apply(time, input)) {
                see(&engine, count + 1, outcome);
            }
        }
        engine
    }

    pub fn state(&self, engine: &Engine) -> State {
        let state = State::of(engine, GameId::UNKNOWN, None);
        State { event: state.event.map(|event| if self.won_round { Event::Win } else { event }), ..state }
    }

    pub fn message(&self, engine: &Engine, change: Change) -> Update {
        let update = Update::of(change, &self.state(engine), true);
        Update { id: update.id.and_then(|_| self.id.as_ref()?.parse().ok()), ..update }
    }

    /// An ending that came from outside the game, and that the inputs therefore cannot confirm.
    pub fn outside_event(&self, last: &Engine) -> Option<Event> {
        self.result.event.filter(|event| last.ending().is_none() && !matches!(event, Event::GameOver | Event::Finished))
    }

    pub fn check(&self, last: &Engine) -> Result<(), WrongResult> {
        let State { event, view, .. } = self.state(last);
        check("event", self.result.event.map(Some), event.or(self.outside_event(last)))?;
        check("ms", self.result.ms, last.now())?;
        check("score", self.result.score, view.score)?;
        check("lines", self.result.lines.map(u64::from), view.lines.into())
    }
}

fn check<T: PartialEq + serde::Serialize>(key: &'static str, stated: Option<T>, found: T) -> Result<(), WrongResult> {
    let text = |value: T| json(&value).replace("null", "none");
    match stated {
        Some(stated) if stated != found => Err(WrongResult { key, stated: text(stated), found: text(found) }),
        _ => Ok(()),
    }
}
