//! Reads the parts of a replay file that only the rules can judge. Each check says what is wrong, if anything is.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::{Input, Key, Setup};
use crate::protocol::quoted;
use crate::rules::Row;

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn check_setup(text: &str) -> Option<String> {
    read_setup(text).err()
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn check_key(name: &str) -> Option<String> {
    read_key(name).err()
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn check_rows(rows: &[u32]) -> Option<String> {
    read_rows(rows).err()
}

pub fn read_setup(text: &str) -> Result<Setup, String> {
    text.trim_start_matches('?').parse::<Setup>().map_err(|cause| cause.to_string())
}

pub fn read_key(name: &str) -> Result<Input, String> {
    Key::parse(name).map(Input::Key).ok_or_else(|| format!("{} is not a key", quoted(name)))
}

pub fn read_rows(rows: &[u32]) -> Result<Input, String> {
    let read = |&bits| {
        let row = Row::from_bits(bits).filter(|row| !row.is_full());
        row.ok_or_else(|| format!("{bits} is not a row of ten cells with an empty one among them"))
    };
    rows.iter().map(read).collect::<Result<_, _>>().map(Input::Rows)
}
