//! Writes a replay file, a game at a time, so that a large one need not be held whole.

use serde::Serialize;

use super::file::{GameResult, VERSION};
use crate::engine::Input;
use crate::rules::Millis;

pub const FILE_END: &str = "\n]}\n";

pub fn file_start() -> String {
    format!("{{\"version\":{VERSION},\"games\":[")
}

#[derive(Serialize)]
pub struct WrittenGame<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    pub setup: &'a str,
    pub inputs: Vec<WrittenInput>,
    pub result: GameResult,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum WrittenInput {
    Key(Millis, &'static str),
    Rows(Millis, Vec<u32>),
}

impl From<(Millis, Input)> for WrittenInput {
    fn from((time, input): (Millis, Input)) -> WrittenInput {
        match input {
            Input::Key(key) => WrittenInput::Key(time, key.name()),
            Input::Rows(rows) => WrittenInput::Rows(time, rows.into_iter().map(|row| row.bits()).collect()),
        }
    }
}

impl WrittenGame<'_> {
    /// Its line of the file.
    pub fn text(&self, is_first: bool) -> String {
        format!("{}\n{}", if is_first { "" } else { "," }, serde_json::to_string(self).unwrap_or_default())
    }
}
