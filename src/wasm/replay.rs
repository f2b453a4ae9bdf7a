//! A recorded game, of which the replay page can ask for any moment: a count of inputs played, and a time from the last
//! of those up to the next.

use std::rc::Rc;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::{Engine, Input};
use crate::protocol::replay::{self, RecordedGame};
use crate::protocol::{Update, json};
use crate::rules::{Change, Ignored, Millis, Shape};

const INPUTS_PER_SNAPSHOT: usize = 64;

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct ReplayFile(Vec<Rc<RecordedGame>>);

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl ReplayFile {
    pub fn read(text: &str) -> Result<ReplayFile, String> {
        let games = replay::read(text).map_err(|cause| cause.to_string())?;
        Ok(ReplayFile(games.into_iter().map(Rc::new).collect()))
    }

    /// For each game, as JSON: its id, its name, its ignored words, and whether it is a guest's.
    pub fn games(&self) -> String {
        let games = self.0.iter().map(|game| (&game.id, &game.name, &game.ignored, game.guest == Some(true)));
        json(&games.collect::<Vec<_>>())
    }

    pub fn play(&self, index: usize) -> Option<Replay> {
        self.0.get(index).map(Replay::of)
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Replay {
    game: Rc<RecordedGame>,
    /// For each input that has been played, why it did nothing.
    ignored: Vec<Option<Ignored>>,
    /// The game after so many inputs. The first is its start.
    snapshots: Vec<(usize, Engine)>,
    /// The game at its end.
    last: Engine,
    /// The moment of each lock: its count, and then its time.
    locks: Vec<f64>,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Replay {
    pub fn setup(&self) -> String {
        self.game.setup.to_string()
    }

    /// As JSON, in the form that the file has.
    pub fn inputs(&self) -> String {
        json(&self.game.inputs)
    }

    /// Whether the last of `count` inputs is a repeat of a held key.
    pub fn is_repeat(&self, count: usize) -> bool {
        let input = count.checked_sub(1).and_then(|index| self.game.inputs.get(index));
        matches!(input, Some((_, Input::Key(key))) if key.is_repeat())
    }

    /// The time played at the end.
    pub fn ms(&self) -> f64 {
        self.last.now() as f64
    }

    pub fn outside_event(&self) -> Option<String> {
        self.game.outside_event(&self.last).map(|event| <&str>::from(event).into())
    }

    /// How the file's result differs from what its inputs give, if it does.
    pub fn mismatch(&self) -> Option<String> {
        self.game.check(&self.last).err().map(|cause| cause.to_string())
    }

    pub fn locks(&self) -> Vec<f64> {
        self.locks.clone()
    }

    /// Why the last of `count` inputs did nothing.
    pub fn why_ignored(&self, count: usize) -> Option<String> {
        self.ignored.get(count.checked_sub(1)?)?.map(|cause| cause.to_string())
    }

    /// The whole state at a moment.
    pub fn state(&self, count: usize, time: f64) -> String {
        json(&Update::whole(&self.game.state(&self.at(count, time as Millis))))
    }

    /// The lines that `tetris replay` prints from the last of `count` inputs, or from the start, up to `time`.
    pub fn messages(&self, count: usize, time: f64) -> String {
        let (mut engine, mut change) = (self.snapshots[0].1.clone(), Some(Change::Started));
        if let Some((pressed, input)) = count.checked_sub(1).and_then(|index| self.game.inputs.get(index)) {
            engine = self.at(count - 1, *pressed);
            change = engine.apply(*pressed, input).ok();
        }
        let mut lines = String::new();
        while let Some(change) = change.take().or_else(|| engine.advance(time as Millis)) {
            let message = json(&self.game.message(&engine, change));
            lines += &format!("{{\"t\":{},{}\n", engine.now(), message.trim_start_matches('{'));
        }
        lines
    }

    /// The letters of the pieces that follow the live one at a moment.
    pub fn coming(&self, count: usize, time: f64, pieces: usize) -> String {
        self.at(count, time as Millis).coming().take(pieces).map(Shape::letter).collect()
    }
}

impl Replay {
    fn of(game: &Rc<RecordedGame>) -> Replay {
        let (mut ignored, mut locks) = (Vec::new(), Vec::new());
        let mut snapshots = vec![(0, Engine::new(&game.setup))];
        let last = game.run(|engine, count, outcome| {
            if outcome == Ok(Change::Locked) {
                locks.extend([count as f64, engine.now() as f64]);
            }
            if count > ignored.len() {
                ignored.push(outcome.err());
                // A snapshot copies the waiting rows, so a file that piles those up gets fewer snapshots.
                let saved = snapshots.last().map_or(0, |&(count, _)| count);
                if count - saved >= INPUTS_PER_SNAPSHOT.max(engine.incoming()) {
                    snapshots.push((count, engine.clone()));
                }
            }
        });
        Replay { game: game.clone(), ignored, snapshots, last, locks }
    }

    fn at(&self, count: usize, time: Millis) -> Engine {
        let nearest = self.snapshots.partition_point(|&(saved, _)| saved <= count) - 1;
        let (saved, mut engine) = self.snapshots[nearest].clone();
        for (time, input) in &self.game.inputs[saved..count.min(self.game.inputs.len())] {
            let _ = engine.apply(*time, input);
        }
        engine.skip_to(time);
        engine
    }
}
