//! What `--resume` reads: a line of JSON with the entrants and flags, and then one for each game that has ended.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::entrant::{Entrant, Kind};
use super::fixture::{Fixture, Played, Side};
use crate::game::results::Figures;
use crate::protocol::{Event, GameId};
use crate::tools::bot::Choice;
use crate::tools::program::Words;

pub const FILE: &str = "tournament.jsonl";
const VERSION: u64 = 1;

/// The flags that decide the games, by name, each with its value.
pub type Flags = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Heading {
    version: u64,
    /// For each, its name and then what it is.
    #[serde(default)]
    entrants: Vec<Vec<String>>,
    #[serde(default)]
    flags: Flags,
}

#[derive(Serialize, Deserialize)]
struct GameLine {
    number: usize,
    seed: u64,
    sides: Vec<SideLine>,
}

#[derive(Serialize, Deserialize)]
struct SideLine {
    entrant: usize,
    game: GameId,
    event: Event,
    figures: Option<Figures>,
    trouble: Option<String>,
}

/// It is locked while it is open.
pub struct Journal(File);

impl Journal {
    /// Makes the file if there is none. Returns the games that it holds.
    pub fn open(out: &Path, entrants: &[Entrant], flags: Flags) -> Result<(Journal, Vec<Played>), Box<dyn Error>> {
        let mut file = File::options().read(true).append(true).create(true).open(out.join(FILE))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err("its tournament is still running".into());
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        // A kill or a full disk can cut the last line short.
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let ours = Heading { version: VERSION, entrants: entrants.iter().map(described).collect(), flags };
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        if let Some(line) = lines.next() {
            let theirs = serde_json::from_slice(line).map_err(|_| format!("the first line of {FILE} is damaged"))?;
            ours.compare(&theirs)?;
        }
        file.set_len(bytes.len() as u64)?;
        let mut journal = Journal(file);
        if bytes.is_empty() {
            journal.write(&ours)?;
        }
        // The game of a line that a power cut has damaged is missing, like any other.
        let games = lines.filter_map(|line| serde_json::from_slice::<GameLine>(line).ok()?.into_game(entrants));
        Ok((journal, games.collect()))
    }

    pub fn add(&mut self, game: &Played) -> io::Result<()> {
        let side = |&Side { entrant, game, event, figures, ref trouble, .. }: &Side| SideLine {
            entrant,
            game,
            event,
            figures,
            trouble: trouble.clone(),
        };
        let Fixture { number, seed, .. } = game.fixture;
        self.write(&GameLine { number, seed, sides: game.sides.iter().map(side).collect() })
    }

    fn write(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.0.write_all((serde_json::to_string(line)? + "\n").as_bytes())
    }
}

impl Heading {
    fn compare(&self, earlier: &Heading) -> Result<(), String> {
        if earlier.version != VERSION {
            return Err(format!("{FILE} has version {}, and this release reads only {VERSION}", earlier.version));
        }
        let (now, then) = (self.entrants.len(), earlier.entrants.len());
        if now != then {
            return Err(format!("its tournament has {then} entrants, and this one has {now}"));
        }
        if let Some(((now, then), number)) =
            self.entrants.iter().zip(&earlier.entrants).zip(1..).find(|((a, b), _)| a != b)
        {
            return Err(format!("its entrant {number} is {then:?}, and here it is {now:?}"));
        }
        let shown =
            |name: &str, flags: &Flags| flags.get(name).map_or(format!("no --{name}"), |it| format!("--{name} {it}"));
        match earlier
            .flags
            .keys()
            .chain(self.flags.keys())
            .find(|&name| self.flags.get(name) != earlier.flags.get(name))
        {
            None => Ok(()),
            Some(name) => Err(format!(
                "its tournament has {}, and this one has {}",
                shown(name, &earlier.flags),
                shown(name, &self.flags)
            )),
        }
    }
}

fn described(Entrant { name, kind }: &Entrant) -> Vec<String> {
    let command =
        |scheme: &str, words: &Words| [&[scheme.into(), words.program.clone()], &words.arguments[..]].concat();
    let kind = match kind {
        Kind::Bot(Choice::BuiltIn(level)) => vec![level.to_string()],
        Kind::Bot(Choice::Tbp(words)) => command("tbp", words),
        Kind::Program(words) => command("run", words),
        Kind::Course(address) => vec![address.to_string()],
    };
    [vec![name.to_string()], kind].concat()
}

impl GameLine {
    fn into_game(self, entrants: &[Entrant]) -> Option<Played> {
        let players = self.sides.iter().map(|side| side.entrant).collect();
        let side = |SideLine { entrant, game, event, figures, trouble }| {
            Some(Side { entrant, name: entrants.get(entrant)?.name, game, event, figures, trouble, output: Vec::new() })
        };
        let sides = self.sides.into_iter().map(side).collect::<Option<_>>()?;
        Some(Played { fixture: Fixture { number: self.number, players, seed: self.seed }, sides })
    }
}
