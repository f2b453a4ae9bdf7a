//! The wire format: keys in, JSON out.

mod id;
mod state;
mod update;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::arena::referee::Outcome;
use crate::rules::{Move, Turn};
pub use id::GameId;
pub use state::State;
pub use update::Update;

/// What a player can send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Move(Move),
    Pause,
    Resume,
}

const KEYS: [(&str, Key); 9] = [
    ("left", Key::Move(Move::Left)),
    ("right", Key::Move(Move::Right)),
    ("cw", Key::Move(Move::Turn(Turn::Clockwise))),
    ("ccw", Key::Move(Move::Turn(Turn::Counterclockwise))),
    ("down", Key::Move(Move::Down)),
    ("drop", Key::Move(Move::Drop)),
    ("hold", Key::Move(Move::Hold)),
    ("pause", Key::Pause),
    ("resume", Key::Resume),
];

impl Key {
    /// Surrounding white space and letter case do not matter.
    pub fn parse(text: &str) -> Option<Key> {
        let text = text.trim();
        KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, key)| key)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        KEYS.iter().filter(|(_, key)| key == self).try_for_each(|(name, _)| f.write_str(name))
    }
}

/// What a watcher can send.
#[derive(Debug, PartialEq)]
pub enum FromWatcher {
    List,
    Follow(GameId),
}

impl FromWatcher {
    pub fn parse(text: &str) -> Option<FromWatcher> {
        match text.trim() {
            "?" => Some(FromWatcher::List),
            id => id.parse().ok().or_else(|| serde_json::from_str(id).ok()).map(FromWatcher::Follow),
        }
    }
}

/// What a watcher gets besides a game's [`Update`]s.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ToWatcher {
    Alive(Vec<GameId>),
    Error(&'static str),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    #[serde(rename = "gameover")]
    GameOver,
    /// A sprint reached its goal.
    Finished,
    Win,
    OpponentLeft,
    /// The link to another server was lost.
    Aborted,
    /// The player disconnected; only watchers get this.
    Left,
}

impl From<Outcome> for Event {
    fn from(outcome: Outcome) -> Event {
        match outcome {
            Outcome::Lost => Event::GameOver,
            Outcome::Won => Event::Win,
            Outcome::OpponentLeft => Event::OpponentLeft,
            Outcome::Aborted => Event::Aborted,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::rules::tests::seeded(500))]

        #[test]
        fn any_text_is_harmless(text in prop_oneof![any::<String>(), " ?(?i:left|cw|drop)s? ?", "\"?[+0-9a-g]{15,17}\"?"]) {
            let word = text.trim().to_ascii_lowercase();
            prop_assert_eq!(Key::parse(&text).map(|key| key.to_string()), KEYS.iter().any(|(name, _)| *name == word).then(|| word.clone()));
            if let Some(FromWatcher::Follow(id)) = FromWatcher::parse(&text) {
                prop_assert_eq!(id.to_string(), word.trim_matches('"'));
            }
        }
    }

    #[test]
    fn keys_ignore_case_and_surrounding_space() {
        for (name, key) in KEYS {
            assert_eq!(Key::parse(&format!(" \t{}\r\n", name.to_uppercase())), Some(key));
            assert_eq!(key.to_string(), name);
        }
    }

    #[test]
    fn near_misses_are_not_keys() {
        for text in ["", " ", "lef", "left left", "\"left\"", "le ft", "left\0", "ｌｅｆｔ", "{\"key\":\"left\"}"] {
            assert_eq!(Key::parse(text), None, "{text:?}");
        }
    }
}
