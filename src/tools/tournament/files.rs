//! `--out`: each game's replay, the standings, the page, and each entrant's output.

use std::collections::HashSet;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::Tournament;
use super::fixture::Played;
use super::journal::{self, Flags, Journal};
use super::schedule::Progress;
use crate::protocol::{GameId, Name};
use crate::server::as_text;

const STANDINGS: &str = "standings.csv";
const INDEX: &str = "index.html";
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

pub fn replay_name(game: &Played) -> Option<String> {
    Some(format!("{:03}-{}-{}.json", game.fixture.number, players_in_file_name(game), game.replay()?))
}

/// Cut short, so that two long names stay within what a file system allows.
fn players_in_file_name(game: &Played) -> String {
    let names: Vec<String> = game.sides.iter().map(|side| in_file_name(side.name).chars().take(20).collect()).collect();
    names.join("-")
}

pub fn replay_path(out: &Path, game: &Played) -> Option<PathBuf> {
    Some(out.join(replay_name(game)?))
}

/// The players and the id, if the file is named as [`replay_name`] names one.
fn as_replay(path: &Path) -> Option<(&str, GameId)> {
    let (number, rest) = path.file_name()?.to_str()?.strip_suffix(".json")?.split_once('-')?;
    let (players, id) = rest.rsplit_once('-')?;
    number.parse::<usize>().ok().and(Some((players, id.parse().ok()?)))
}

/// Makes the folder before any game is played, so that a bad path costs nothing. Returns the games that it already has.
pub fn prepare(
    tournament: &Tournament,
    out: &Path,
    flags: Flags,
    resume: bool,
) -> Result<(Journal, Vec<Played>), Box<dyn Error>> {
    fs::create_dir_all(out)?;
    let logs: Vec<_> = tournament.entrants.iter().map(|entrant| log_path(out, entrant.name)).collect();
    let has_journal = out.join(journal::FILE).exists();
    if has_journal && !resume {
        return Err("it has an earlier tournament; go on with that by --resume, or name another folder".into());
    }
    if !has_journal {
        let ours = [out.join(STANDINGS), out.join(INDEX)].into_iter().chain(logs.clone()).filter(|path| path.exists());
        let replays = fs::read_dir(out)?.flatten().map(|entry| entry.path()).filter(|path| as_replay(path).is_some());
        if let Some(earlier) = ours.chain(replays).next() {
            let (name, journal) = (earlier.file_name().unwrap_or_default(), journal::FILE);
            let lack = if resume { format!(" but no {journal} to resume from") } else { String::new() };
            return Err(format!(
                "it already has {name:?}{lack}, and an earlier tournament's files are never overwritten; name another folder"
            )
            .into());
        }
    }
    // The journal comes first, so that a kill at any moment leaves a folder that can be resumed.
    let opened = Journal::open(out, &tournament.entrants, flags)?;
    logs.iter().try_for_each(|path| File::options().append(true).create(true).open(path).map(drop))?;
    Ok(opened)
}

/// Of games that a kill kept out of the journal, or that ended after a sequential test had its answer.
pub fn remove_spare_replays(out: &Path, progress: &Progress) -> io::Result<()> {
    let ours: HashSet<_> = progress.games.values().map(|game| players_in_file_name(game)).collect();
    let counted: HashSet<_> = progress.games.values().filter_map(|game| game.replay()).collect();
    let is_spare =
        |path: &PathBuf| as_replay(path).is_some_and(|(players, id)| ours.contains(players) && !counted.contains(&id));
    fs::read_dir(out)?.flatten().map(|entry| entry.path()).filter(is_spare).try_for_each(fs::remove_file)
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

pub fn save_index(out: &Path, page: &str) -> io::Result<()> {
    fs::write(out.join(INDEX), page)
}

pub fn save_standings(out: &Path, rows: Vec<Vec<String>>) -> Result<(), Box<dyn Error>> {
    let mut file = File::create(out.join(STANDINGS))?;
    // Excel takes a file for UTF-8 only with this mark.
    file.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
    for row in rows {
        // Only a name is a user's text, and a negative rating must stay a number.
        writer.write_record(
            row.into_iter().enumerate().map(|(column, cell)| if column == 1 { as_text(&cell) } else { cell }),
        )?;
    }
    Ok(writer.flush()?)
}
