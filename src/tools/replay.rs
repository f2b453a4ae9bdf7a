//! `tetris replay`: prints the messages of a recorded game.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::protocol::replay::{self, BadReplay, WrongResult};
use crate::protocol::{Update, quoted};
use crate::rules::Millis;

const MAX_FILE: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("cannot read {0:?}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("cannot play {0:?}: it is over 64 MiB")]
    TooLarge(PathBuf),
    #[error("cannot play {0:?}: {1}")]
    Bad(PathBuf, BadReplay),
    #[error("the file has no game with the id {}", quoted(.0))]
    NoSuchGame(String),
    #[error("cannot write the messages: {0}")]
    Output(io::Error),
    #[error(transparent)]
    WrongResult(#[from] WrongResult),
}

#[derive(Serialize)]
struct Line {
    t: Millis,
    #[serde(flatten)]
    update: Update,
}

/// Plays the game with this id, or else the file's first.
pub fn run(path: &Path, id: Option<&str>) -> Result<(), Failure> {
    let games = replay::read(&read_text(path)?).map_err(|cause| Failure::Bad(path.into(), cause))?;
    let chosen =
        |own: &Option<String>| id.is_none_or(|id| own.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(id.trim())));
    let game = games.iter().find(|game| chosen(&game.id)).ok_or(Failure::NoSuchGame(id.unwrap_or_default().into()))?;

    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    let verdict = game.play(|t, update| {
        if written.is_ok() {
            written = serde_json::to_writer(&mut out, &Line { t, update })
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out));
        }
    });
    match written.and_then(|()| out.flush()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(verdict?),
    }
}

fn read_text(path: &Path) -> Result<String, Failure> {
    let unreadable = |error| Failure::Unreadable(path.into(), error);
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_FILE + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_FILE {
        return Err(Failure::TooLarge(path.into()));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
