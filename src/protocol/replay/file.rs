//! The replay file. Every later release must read each version, so nothing here takes its form from the rules' types.

use std::fmt;

use serde::de::{self, DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::{Input, Key, MAX_TIME, Setup};
use crate::protocol::{Event, quoted};
use crate::rules::{Millis, Row};

pub(super) const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum BadReplay {
    #[error("it is of version {0}, and this release reads only version {VERSION}")]
    Version(u64),
    #[error("it holds no game")]
    Empty,
    #[error("it is not a replay file: {0}")]
    Malformed(String),
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "a game: an object with setup and inputs")]
pub struct RecordedGame {
    pub id: Option<String>,
    pub name: Option<String>,
    #[serde(deserialize_with = "setup")]
    pub setup: Setup,
    /// In order of time.
    #[serde(deserialize_with = "inputs")]
    pub inputs: Vec<(Millis, Input)>,
    #[serde(default, deserialize_with = "result")]
    pub result: GameResult,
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

/// The games in a file: at least one.
pub fn read(text: &str) -> Result<Vec<RecordedGame>, BadReplay> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with version and games")]
    struct Header {
        version: u64,
    }
    #[derive(Deserialize)]
    struct Body {
        games: Vec<RecordedGame>,
    }
    // The version comes first, since a later one may hold anything.
    let mut games = match parse::<Header>(text)?.version {
        VERSION => Some(parse::<Body>(text)?.games).filter(|games| !games.is_empty()).ok_or(BadReplay::Empty)?,
        other => return Err(BadReplay::Version(other)),
    };
    let has_won = |game: &RecordedGame| game.result.event == Some(Event::Win);
    if games.len() > 1 && games.iter().filter(|game| has_won(game)).count() == 1 {
        games.iter_mut().for_each(|game| game.won_round = has_won(game));
    }
    Ok(games)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, BadReplay> {
    // serde quotes the file in its errors, at any length and with its line breaks.
    serde_json::from_str(text).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, "").replace(char::is_control, " ");
        BadReplay::Malformed(cause.chars().take(300).chain(place.chars()).collect())
    })
}

fn setup<'de, D: Deserializer<'de>>(from: D) -> Result<Setup, D::Error> {
    let text = String::deserialize(from)?;
    text.trim_start_matches('?').parse().map_err(|cause| de::Error::custom(format!("in setup, {cause}")))
}

fn result<'de, D: Deserializer<'de>>(from: D) -> Result<GameResult, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

fn inputs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(Millis, Input)>, D::Error> {
    let inputs: Vec<_> = Vec::deserialize(from)?.into_iter().map(|TimedInput(time, input)| (time, input)).collect();
    match inputs.windows(2).find(|pair| pair[1].0 < pair[0].0) {
        Some(pair) => {
            let (before, after) = (pair[0].0, pair[1].0);
            Err(de::Error::custom(format!("the input at {after} ms follows one at {before} ms; times must not fall")))
        }
        None => Ok(inputs),
    }
}

struct TimedInput(Millis, Input);

impl<'de> Deserialize<'de> for TimedInput {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<TimedInput, D::Error> {
        from.deserialize_seq(TimedInputVisitor)
    }
}

struct TimedInputVisitor;

impl<'de> Visitor<'de> for TimedInputVisitor {
    type Value = TimedInput;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an input: [ms, key] or [ms, rows]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<TimedInput, A::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "an input is [ms, key] or [ms, rows], with each row a number as in board")]
        enum Written {
            Key(String),
            Rows(Vec<u32>),
        }
        let time: Option<serde_json::Number> = parts.next_element()?;
        let (Some(time), Some(input), None::<IgnoredAny>) = (time, parts.next_element()?, parts.next_element()?) else {
            return Err(de::Error::custom("an input has two parts: [ms, key] or [ms, rows]"));
        };
        // Scripts often write a whole number as 120.0.
        let whole = time.as_f64().filter(|ms| ms.fract() == 0.0 && (0.0..=MAX_TIME as f64).contains(ms));
        let time = whole.ok_or_else(|| format!("the time {time} is not a whole number of ms from 0 to {MAX_TIME}"));
        let row = |bits| Row::from_bits(bits).filter(|row| !row.is_full()).ok_or(bits);
        let input = match input {
            Written::Key(name) => {
                Key::parse(&name).map(Input::Key).ok_or_else(|| format!("{} is not a key", quoted(&name)))
            }
            Written::Rows(rows) => (rows.into_iter().map(row).collect::<Result<_, _>>().map(Input::Rows))
                .map_err(|bits| format!("{bits} is not a row of ten cells with an empty one among them")),
        };
        time.and_then(|time| Ok(TimedInput(time as Millis, input?))).map_err(de::Error::custom)
    }
}
