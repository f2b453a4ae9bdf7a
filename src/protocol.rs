//! The wire format: keys in, JSON out.

mod id;
mod state;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Live, Move, Row, Turn, View};
pub use id::GameId;
pub use state::State;

/// What a player can send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Move(Move),
    Pause,
    Resume,
}

const KEYS: [(&str, Key); 8] = [
    ("left", Key::Move(Move::Left)),
    ("right", Key::Move(Move::Right)),
    ("cw", Key::Move(Move::Turn(Turn::Clockwise))),
    ("ccw", Key::Move(Move::Turn(Turn::Counterclockwise))),
    ("down", Key::Move(Move::Down)),
    ("drop", Key::Move(Move::Drop)),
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
    Win,
    OpponentLeft,
    /// The link to another server was lost.
    Aborted,
    /// The player disconnected; only watchers get this.
    Left,
}

/// One message from the server. Clients read meaning into a key's absence, so nothing is ever sent as `null`.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Update {
    /// Shape, orientation, x, y and drop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<(u8, u8, i8, i8, i8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<[Row; 20]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cleared: Vec<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countdown: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Box<Update>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incoming: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
}

impl Update {
    /// Bots read `next` as "a new piece", so a move must not repeat it.
    pub fn moved(Live { piece, drop }: Live) -> Update {
        Update { live: Some((piece.shape.code(), piece.orientation, piece.x, piece.y, drop)), ..Update::default() }
    }

    /// The first message, and that of each lock.
    pub fn new_piece(view: &View, extras: bool) -> Update {
        let mut update = Update::moved(view.live);
        update.next = Some(view.next.code());
        update.board = Some(*view.board.visible());
        if extras {
            update.score = Some(view.score);
            update.lines = Some(view.lines);
            update.cleared = view.cleared.ys().collect();
        }
        update
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
