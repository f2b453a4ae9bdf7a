//! What a timed player and the server say to each other.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{FromPlayer, Token, Update};
use crate::engine::{Arrival, Key, Pace};
use crate::rules::Millis;

/// One word of a timed player's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    /// `left@1200`, or `~left@1200` for a repeat. A key with no stamp has the time of the one before.
    Key(Key, Option<Millis>),
    /// `@1500`
    Time(Millis),
    /// The page has taken in a snapshot, and what follows was played on it.
    Synced,
    /// A script asks to be told when all earlier words are done.
    Sync,
}

impl Word {
    pub fn parse(text: &str) -> Option<Word> {
        let Some((name, stamp)) = text.split_once('@') else {
            return Some(match FromPlayer::parse(text) {
                FromPlayer::Key(key) => Word::Key(key, None),
                FromPlayer::Sync => Word::Sync,
                FromPlayer::NoKey(_) if text == "synced" => Word::Synced,
                FromPlayer::NoKey(_) => Word::Key(Key::parse_timed(text)?, None),
            });
        };
        // A script's clock often gives a fraction. The cast rounds it down, and keeps any number in range.
        let stamp = stamp.parse().ok().filter(|stamp: &f64| !stamp.is_nan())? as Millis;
        Some(if name.is_empty() { Word::Time(stamp) } else { Word::Key(Key::parse_timed(name)?, Some(stamp)) })
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Word::Key(key, Some(stamp)) => write!(f, "{key}@{stamp}"),
            Word::Key(key, None) => write!(f, "{key}"),
            Word::Time(stamp) => write!(f, "@{stamp}"),
            Word::Synced => f.write_str("synced"),
            Word::Sync => f.write_str("sync"),
        }
    }
}

/// A message about a timed player's own game.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ToTimed {
    /// The whole state: at the start, after a rejoin, in a correction and at the end.
    #[serde(flatten)]
    pub state: Option<Update>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    /// With `snapshot`, the version of the engine that can read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    #[serde(flatten)]
    pub progress: Progress,
}

/// How far the server has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// How many keys it has received.
    pub ack: u64,
    /// How many of those came too late.
    #[serde(default, skip_serializing_if = "is_default")]
    pub discarded: u64,
    /// The time played that the game has reached.
    pub at: Millis,
    /// The time since the game began.
    pub clock: Millis,
    /// Whether an opponent or a watcher waits to see each key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub watched: bool,
    /// New rows. With the whole state, all the rows that have yet to arrive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arriving: Vec<Arrival>,
    /// [The whole engine](crate::engine::Engine::to_snapshot) for a page that has the same one, after a rejoin and in a correction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub snapshot: Option<Vec<u8>>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_as_scripts_write_them() {
        let read = |text| Word::parse(text).map(|word| word.to_string());
        let huge = format!("@{}", Millis::MAX);
        for (text, word) in
            [("LEFT@12", "left@12"), ("cw@12.9", "cw@12"), ("@-5", "@0"), ("@1e999", &huge), ("drop", "drop")]
        {
            assert_eq!(read(text).as_deref(), Some(word));
        }
        assert_eq!(["~LEFT@120", "~cw"].map(|text| read(text).unwrap()), ["~left@120", "~cw"]);
        for text in ["~", "~@5", "~~left", "~pause", "~sync", "", "@", "left@", "left@x", "jump@5", "left@1@2", "@NaN"]
        {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
