//! `--out`: each game's replay, the standings, and each entrant's output.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::Tournament;
use super::fixture::Played;
use crate::protocol::{GameId, Name};
use crate::server::as_text;

const STANDINGS: &str = "standings.csv";
/// In seconds. A result that waits for a busy database is not found at once.
const FETCH_TIMEOUT: u64 = 10;
const FETCH_TRIES: usize = 10;

/// Percent-encoded where a file's name could not hold it, so that no two names share a file.
fn in_file_name(name: Name) -> String {
    let safe = |letter: char| match letter {
        _ if letter.is_alphanumeric() || "-_ ".contains(letter) => letter.to_string(),
        _ => utf8_percent_encode(&letter.to_string(), NON_ALPHANUMERIC).to_string(),
    };
    name.as_str().chars().map(safe).collect()
}

fn log_path(out: &Path, name: Name) -> PathBuf {
    out.join(in_file_name(name) + ".log")
}

pub fn replay_path(out: &Path, game: &Played) -> Option<PathBuf> {
    // Cut short, so that two long names stay within what a file system allows.
    let names: Vec<String> = game.sides.iter().map(|side| in_file_name(side.name).chars().take(20).collect()).collect();
    Some(out.join(format!("{:03}-{}-{}.json", game.fixture.number, names.join("-"), game.replay()?)))
}

/// Makes the folder before any game is played, so that a bad path costs nothing.
pub fn prepare(tournament: &Tournament, out: &Path) -> io::Result<()> {
    fs::create_dir_all(out)?;
    let logs = tournament.entrants.iter().map(|entrant| log_path(out, entrant.name));
    let ours: Vec<_> = [out.join(STANDINGS)].into_iter().chain(logs).collect();
    let mut replays = fs::read_dir(out)?.flatten().map(|entry| entry.path()).filter(|path| is_replay(path));
    if let Some(earlier) = ours.iter().find(|path| path.exists()).cloned().or_else(|| replays.next()) {
        let name = earlier.file_name().unwrap_or_default();
        return Err(io::Error::other(format!(
            "it already has {name:?}, and an earlier tournament's files are never overwritten or added to; name another folder"
        )));
    }
    ours.iter().try_for_each(|path| File::create_new(path).map(drop))
}

/// Whether it is named as [`replay_path`] names a file.
fn is_replay(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
    let parts: Vec<_> = name.unwrap_or_default().split('-').collect();
    matches!(parts[..], [number, _, .., id] if number.parse::<usize>().is_ok() && id.parse::<GameId>().is_ok())
}

/// It blocks.
pub fn save_game(tournament: &Tournament, out: &Path, game: &Played) -> Result<(), Box<dyn Error>> {
    for side in &game.sides {
        let event = serde_json::to_string(&side.event)?;
        let trouble = side.trouble.as_ref().map(|trouble| format!(", since {trouble}")).unwrap_or_default();
        let heading = format!("== game {}, seed {}: {event}{trouble}\n", game.fixture.number, game.fixture.seed);
        let end: &[u8] = if side.output.last().is_some_and(|&byte| byte != b'\n') { b"\n" } else { b"" };
        let mut log = File::options().append(true).open(log_path(out, side.name))?;
        log.write_all(&[heading.as_bytes(), &side.output, end].concat())?;
    }
    let Some((id, path)) = game.replay().zip(replay_path(out, game)) else { return Ok(()) };
    let request = minreq::get(format!("http://{}/api/games/{id}", tournament.venue.local)).with_timeout(FETCH_TIMEOUT);
    let answer = (0..FETCH_TRIES).find_map(|_| request.clone().send().ok().filter(|answer| answer.status_code == 200));
    Ok(fs::write(path, answer.ok_or(format!("the server has no replay of game {}", game.fixture.number))?.as_bytes())?)
}

pub fn save_standings(out: &Path, rows: Vec<Vec<String>>) -> Result<(), Box<dyn Error>> {
    let mut file = File::create(out.join(STANDINGS))?;
    // Excel takes a file for UTF-8 only with this mark.
    file.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    Ok(writer.flush()?)
}
