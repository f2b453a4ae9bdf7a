//! Games as they travel between servers. These types use none of the rules', so only a change here changes
//! the wire. A field that has its default value is left out.

use serde::{Deserialize, Serialize};

use crate::protocol::{GameId, Name};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub id: GameId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opponent: Option<GameId>,
    pub view: View,
    pub locks: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub paused: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub incoming: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reconnecting: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ms: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    GameOver,
    Finished,
    Win,
    OpponentLeft,
    Aborted,
    Left,
}

#[derive(Serialize, Deserialize)]
pub struct View {
    /// From the highest row that holds a cell down to the floor. Each has three bits for a cell, the rightmost lowest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rows: Vec<u32>,
    /// Shape code, orientation, x, y and how far the piece could fall.
    pub live: (u8, u8, i8, i8, i8),
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<u8>,
    pub next: u8,
    pub score: u64,
    pub lines: u32,
    /// The y of each row that the last lock removed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cleared: Vec<i8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub srs: Option<Srs>,
}

#[derive(Serialize, Deserialize)]
pub struct Srs {
    pub queue: [u8; 5],
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Option<u8>,
    pub can_hold: bool,
    pub level: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub garbage: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub award: Option<Award>,
}

#[derive(Serialize, Deserialize)]
pub struct Award {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spin: Option<Spin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub b2b: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub combo: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub perfect: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    Mini,
    Full,
}
