//! The game that `tetris replay` or `tetris review` is given, and how each of them ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::failure::Failure;
use crate::protocol::replay::{RecordedGame, WrongResult};
use crate::protocol::{quoted, replay};

const MAX_FILE: u64 = 64 << 20;

/// The game with this id, or else the file's first.
pub fn open(path: &Path, id: Option<&str>) -> Result<RecordedGame, Failure> {
    let bytes = read(path).map_err(|cause| format!("cannot read {path:?}: {cause}"))?;
    if bytes.len() as u64 > MAX_FILE {
        return Err(format!("cannot play {path:?}: it is over 64 MiB").into());
    }
    let games =
        replay::read(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|cause| format!("cannot play {path:?}: {cause}"))?;
    let chosen =
        |own: &Option<String>| id.is_none_or(|id| own.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(id.trim())));
    let game = games.into_iter().find(|game| chosen(&game.id));
    Ok(game.ok_or(format!("the file has no game with the id {}", quoted(id.unwrap_or_default())))?)
}

/// It stops one byte past the limit.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// `what` names the output.
pub fn conclude(what: &str, written: io::Result<()>, verdict: Result<(), WrongResult>) -> Result<(), Failure> {
    match written {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write {what}: {error}").into()),
        _ => verdict.map_err(|cause| Failure::new(1, cause)),
    }
}
