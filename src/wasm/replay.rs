//! A recorded game, of which the replay page can ask for any moment: a count of inputs played, and a time from the last
//! of those up to the next.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use super::deal::Deal;
use super::json;
use super::replay_parts::{read_key, read_rows, read_setup};
use crate::engine::{Engine, Input};
use crate::protocol::{GameId, State, Update};
use crate::rules::{Change, Ignored, Millis};

const INPUTS_PER_SNAPSHOT: usize = 64;

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Replay {
    id: Option<GameId>,
    deal: Deal,
    inputs: Vec<(Millis, Input, Option<Ignored>)>,
    /// The game after so many inputs. The first is its start.
    snapshots: Vec<(usize, Engine)>,
    /// The game after all that has been added.
    last: Engine,
    /// The moment of each lock: its count, and then its time.
    locks: Vec<f64>,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Replay {
    pub fn start(setup: &str, id: &str) -> Result<Replay, String> {
        let setup = read_setup(setup)?;
        let (last, deal) = (Engine::new(&setup), Deal::new(&setup));
        let snapshots = vec![(0, last.clone())];
        Ok(Replay { id: id.parse().ok(), deal, inputs: Vec::new(), snapshots, last, locks: Vec::new() })
    }

    /// Adds the file's next input. True if the rules ignore it.
    pub fn add_key(&mut self, time: f64, name: &str) -> Result<bool, String> {
        Ok(self.add(time, read_key(name)?))
    }

    pub fn add_rows(&mut self, time: f64, rows: &[u32]) -> Result<bool, String> {
        Ok(self.add(time, read_rows(rows)?))
    }

    /// Plays on without input. The result is the time reached, which is earlier if the game ends.
    pub fn wait_until(&mut self, time: f64) -> f64 {
        while let Some(change) = self.last.advance(time as Millis) {
            self.note(change);
        }
        self.last.now() as f64
    }

    pub fn locks(&self) -> Vec<f64> {
        self.locks.clone()
    }

    pub fn has_gravity(&self) -> bool {
        self.snapshots[0].1.due().is_some()
    }

    /// Why the last of `count` inputs did nothing.
    pub fn why_ignored(&self, count: usize) -> Option<String> {
        self.inputs.get(count.checked_sub(1)?)?.2.map(|cause| cause.to_string())
    }

    /// The whole state at a moment.
    pub fn state(&self, count: usize, time: f64) -> String {
        json(&Update::whole(&State::of(&self.at(count, time as Millis), GameId::UNKNOWN, None)))
    }

    /// The lines that `tetris replay` prints from the last of `count` inputs, or from the start, up to `time`.
    pub fn messages(&self, count: usize, time: f64) -> String {
        let (mut engine, mut change) = (self.snapshots[0].1.clone(), Some(Change::Started));
        if let Some((pressed, input, _)) = count.checked_sub(1).and_then(|index| self.inputs.get(index)) {
            engine = self.at(count - 1, *pressed);
            change = engine.apply(*pressed, input).ok();
        }
        let mut lines = String::new();
        while let Some(change) = change.take().or_else(|| engine.advance(time as Millis)) {
            let update = Update::of(change, &State::of(&engine, GameId::UNKNOWN, None), true);
            let message = json(&Update { id: update.id.and(self.id), ..update });
            lines += &format!("{{\"t\":{},{}\n", engine.now(), message.trim_start_matches('{'));
        }
        lines
    }

    /// The letters of the pieces that follow the live one at a moment.
    pub fn coming(&mut self, count: usize, time: f64, pieces: usize) -> String {
        let engine = self.at(count, time as Millis);
        self.deal.coming(&engine, pieces).iter().map(|shape| shape.letter()).collect()
    }
}

impl Replay {
    fn add(&mut self, time: f64, input: Input) -> bool {
        self.wait_until(time);
        let outcome = self.last.apply(time as Millis, &input);
        self.inputs.push((time as Millis, input, outcome.err()));
        outcome.into_iter().for_each(|change| self.note(change));
        // A snapshot copies the waiting rows, so a file that piles those up gets fewer snapshots.
        let saved = self.snapshots.last().map_or(0, |&(count, _)| count);
        if self.inputs.len() - saved >= INPUTS_PER_SNAPSHOT.max(self.last.incoming()) {
            self.snapshots.push((self.inputs.len(), self.last.clone()));
        }
        outcome.is_err()
    }

    fn note(&mut self, change: Change) {
        if change == Change::Locked {
            self.locks.extend([self.inputs.len() as f64, self.last.now() as f64]);
        }
    }

    fn at(&self, count: usize, time: Millis) -> Engine {
        let nearest = self.snapshots.partition_point(|&(saved, _)| saved <= count) - 1;
        let (saved, mut engine) = self.snapshots[nearest].clone();
        for (time, input, _) in &self.inputs[saved..count.min(self.inputs.len())] {
            let _ = engine.apply(*time, input);
        }
        engine.skip_to(time);
        engine
    }
}
