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

/// How far a recorded game has been played.
pub struct Playback {
    pub engine: Engine,
    /// Of the inputs that have been played.
    pub count: usize,
}

impl Playback {
    pub fn start(game: &RecordedGame) -> Playback {
        Playback { engine: Engine::new(&game.setup), count: 0 }
    }

    /// Goes on to the next change or ignored input. `None` at the end.
    pub fn step(&mut self, game: &RecordedGame) -> Option<Result<Change, Ignored>> {
        let Some((time, input)) = game.inputs.get(self.count) else {
            let end = game.result.ms.or(game.inputs.last().map(|&(time, _)| time)).unwrap_or(0);
            return self.engine.advance(end).map(Ok);
        };
        if let Some(change) = self.engine.advance(*time) {
            return Some(Ok(change));
        }
        self.count += 1;
        Some(self.engine.apply(*time, input))
    }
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
        let mut playback = Playback::start(self);
        see(&playback.engine, 0, Ok(Change::Started));
        while let Some(outcome) = playback.step(self) {
            see(&playback.engine, playback.count, outcome);
        }
        playback.engine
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
