//! What `make wasm` writes to files, as JSON, because a page must work without the engine.

use serde::Serialize;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::contest::{Best, CONTESTS, Figure};
use crate::protocol::json;
use crate::rules::srs::Pose;
use crate::rules::{Board, Shape};

/// For each shape: its letter, the cells of each orientation, and the orientation that SRS deals it in.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn shapes() -> String {
    json(&Shape::ALL.map(|shape| {
        let (Ok(entered) | Err(entered)) = Pose::enter(shape, &Board::default());
        (shape.letter(), shape.orientations(), entered.piece().orientation)
    }))
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn contests() -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Row {
        name: &'static str,
        title: &'static str,
        setup: String,
        figure: Figure,
        best: Best,
        needs_finish: bool,
        allows_pause: bool,
    }
    let rows = CONTESTS.iter().map(|contest| Row {
        name: contest.name,
        title: contest.title,
        setup: contest.setup().to_string(),
        figure: contest.figure,
        best: contest.best,
        needs_finish: contest.needs_finish(),
        allows_pause: contest.allows_pause(),
    });
    json(&rows.collect::<Vec<_>>())
}
