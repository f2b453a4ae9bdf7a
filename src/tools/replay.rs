//! `tetris replay`: prints the messages of a recorded game.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::failure::Failure;
use super::replay_file;
use crate::protocol::{Update, json};
use crate::rules::Millis;

#[derive(Serialize)]
struct Line {
    t: Millis,
    #[serde(flatten)]
    update: Update,
}

/// Plays the game with this id, or else the file's first.
pub fn run(path: &Path, id: Option<&str>) -> Result<(), Failure> {
    let game = replay_file::open(path, id)?;
    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    let verdict = game.play(|t, update| {
        if written.is_ok() {
            written = writeln!(out, "{}", json(&Line { t, update }));
        }
    });
    replay_file::conclude("the messages", written.and_then(|()| out.flush()), verdict)
}
