//! Writes a replay file piece by piece, so that a large one need not be held whole.

use serde::{Serialize, Serializer};

use super::file::{GameResult, IgnoredWords, VERSION};
use crate::engine::Input;
use crate::rules::Millis;

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Input::Key(key) => to.serialize_str(key.name()),
            Input::Rows(rows) => to.collect_seq(rows.iter().map(|row| row.bits())),
        }
    }
}

/// Its methods are called in the order of the file.
pub struct ReplayWriter {
    text: Vec<u8>,
    /// Whether the open list, of games or of inputs, has an item.
    needs_comma: bool,
    /// How many inputs the open game has, and the indexes of its repeats.
    inputs: u32,
    repeats: Vec<u32>,
}

impl ReplayWriter {
    pub fn start() -> ReplayWriter {
        let text = format!("{{\"version\":{VERSION},\"games\":[").into();
        ReplayWriter { text, needs_comma: false, inputs: 0, repeats: Vec::new() }
    }

    pub fn start_game(&mut self, id: Option<&str>, name: Option<&str>, is_guest: bool, setup: &str) {
        self.separate();
        self.text.extend(b"\n{");
        for (key, value) in [("\"id\":", id), ("\"name\":", name), ("\"setup\":", Some(setup))] {
            if let Some(value) = value {
                self.write(key, &value);
                self.text.push(b',');
            }
        }
        if is_guest {
            self.text.extend(b"\"guest\":true,");
        }
        self.text.extend(b"\"inputs\":[");
        self.needs_comma = false;
        self.inputs = 0;
    }

    pub fn input(&mut self, time: Millis, input: &Input) {
        self.separate();
        self.write("", &(time, input));
        if matches!(input, Input::Key(key) if key.is_repeat()) {
            self.repeats.push(self.inputs);
        }
        self.inputs += 1;
    }

    pub fn end_game(&mut self, result: &GameResult, ignored: Option<&IgnoredWords>) {
        self.text.push(b']');
        let repeats = std::mem::take(&mut self.repeats);
        if !repeats.is_empty() {
            self.write(",\"repeats\":", &repeats);
        }
        self.write(",\"result\":", result);
        if let Some(ignored) = ignored {
            self.write(",\"ignored\":", ignored);
        }
        self.text.push(b'}');
        self.needs_comma = true;
    }

    pub fn end(&mut self) {
        self.text.extend(b"\n]}\n");
    }

    /// What has been written since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.text)
    }

    fn separate(&mut self) {
        if std::mem::replace(&mut self.needs_comma, true) {
            self.text.push(b',');
        }
    }

    fn write(&mut self, before: &str, value: &impl Serialize) {
        self.text.extend(before.as_bytes());
        // Neither these values nor a Vec can fail.
        let _ = serde_json::to_writer(&mut self.text, value);
    }
}
