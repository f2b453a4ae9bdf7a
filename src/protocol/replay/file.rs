//! The replay file. Every later release must read each version, so nothing here takes its form from the rules' types.

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};
use serde_ignored::Path;
use serde_json::value::RawValue;

use super::lists;
use crate::engine::{Input, Setup};
use crate::protocol::{Event, quoted, without_secrets};
use crate::rules::Millis;

pub(super) const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum BadReplay {
    #[error("it is of version {0}, and this release reads only version {VERSION}")]
    Version(u64),
    #[error("it holds no game")]
    Empty,
    #[error("it is not a replay file: {0}")]
    Malformed(String),
    #[error("it has the key {}, which must be written in lower case", quoted(.0))]
    KeyCase(String),
    #[error("repeats has {0}, which is not the index of a move in inputs; the first input has index 0")]
    Repeat(usize),
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "a game: an object with setup and inputs")]
pub struct RecordedGame {
    pub id: Option<String>,
    pub name: Option<String>,
    pub guest: Option<bool>,
    #[serde(deserialize_with = "setup")]
    pub setup: Setup,
    /// In order of time.
    #[serde(deserialize_with = "lists::inputs")]
    pub inputs: Vec<(Millis, Input)>,
    /// Indexes into `inputs`. [`read`] marks the keys there, and leaves this empty.
    #[serde(default, deserialize_with = "lists::repeats")]
    repeats: Vec<usize>,
    #[serde(default, deserialize_with = "result")]
    pub result: GameResult,
    /// [`IgnoredWords`], unchecked, since no replay depends on it.
    pub ignored: Option<Box<RawValue>>,
    /// It is the one winner among several games. In a party, such a game may have topped out with the others.
    #[serde(skip)]
    pub won_round: bool,
}

/// What the file says that the inputs lead to. Someone who writes a file may leave out any of it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(expecting = "a result: an object with event, ms, score and lines")]
pub struct GameResult {
    pub event: Option<Event>,
    pub ms: Option<Millis>,
    pub score: Option<u64>,
    pub lines: Option<u32>,
}

/// What a player sent that was no key. It is there for people, and no replay depends on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct IgnoredWords {
    pub count: u64,
    /// The first few that differ.
    pub words: Vec<String>,
}

impl IgnoredWords {
    const MAX_WORDS: usize = 5;
    const MAX_CHARACTERS: usize = 20;

    pub fn add(&mut self, word: &str) {
        self.count += 1;
        if self.words.len() < Self::MAX_WORDS {
            let word: String = without_secrets(word).chars().take(Self::MAX_CHARACTERS).collect();
            if !self.words.contains(&word) {
                self.words.push(word);
            }
        }
    }
}

/// The games in a file: at least one.
pub fn read(text: &str) -> Result<Vec<RecordedGame>, BadReplay> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with version and games")]
    struct Header {
        version: u64,
    }
    #[derive(Deserialize)]
    struct Body {
        #[serde(deserialize_with = "lists::games")]
        games: Vec<RecordedGame>,
    }
    // The version comes first, since a later one may hold anything.
    let mut games = match parse::<Header>(text)?.version {
        VERSION => Some(parse::<Body>(text)?.games).filter(|games| !games.is_empty()).ok_or(BadReplay::Empty)?,
        other => return Err(BadReplay::Version(other)),
    };
    games.iter_mut().try_for_each(mark_repeats)?;
    let has_won = |game: &RecordedGame| game.result.event == Some(Event::Win);
    if games.len() > 1 && games.iter().filter(|game| has_won(game)).count() == 1 {
        games.iter_mut().for_each(|game| game.won_round = has_won(game));
    }
    Ok(games)
}

fn mark_repeats(game: &mut RecordedGame) -> Result<(), BadReplay> {
    for index in std::mem::take(&mut game.repeats) {
        let Some((_, Input::Key(key))) = game.inputs.get_mut(index) else { return Err(BadReplay::Repeat(index)) };
        *key = key.repeated().ok_or(BadReplay::Repeat(index))?;
    }
    Ok(())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, BadReplay> {
    let (mut reader, mut miswritten) = (serde_json::Deserializer::from_str(text), None);
    let parsed = serde_ignored::deserialize(&mut reader, |unread| {
        if miswritten.is_none() {
            miswritten = key_in_wrong_case(&unread);
        }
    });
    if let Some(key) = miswritten {
        return Err(BadReplay::KeyCase(key));
    }
    // serde quotes the file in its errors, at any length and with its line breaks.
    parsed.and_then(|value| reader.end().map(|()| value)).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, "").replace(char::is_control, " ");
        BadReplay::Malformed(cause.chars().take(300).chain(place.chars()).collect())
    })
}

/// Other unknown keys are allowed, so that a program can add its own.
fn key_in_wrong_case(unread: &Path<'_>) -> Option<String> {
    let Path::Map { parent, key } = unread else { return None };
    let known: &[&str] = match parent {
        Path::Root => &["version", "games"],
        Path::Seq { .. } => &["id", "name", "guest", "setup", "inputs", "repeats", "result", "ignored"],
        _ => &["event", "ms", "score", "lines"],
    };
    known.iter().any(|known| known != key && known.eq_ignore_ascii_case(key)).then(|| key.clone())
}

fn setup<'de, D: Deserializer<'de>>(from: D) -> Result<Setup, D::Error> {
    let text = String::deserialize(from)?;
    text.trim_start_matches('?').parse().map_err(|cause| de::Error::custom(format!("in setup, {cause}")))
}

fn result<'de, D: Deserializer<'de>>(from: D) -> Result<GameResult, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}
