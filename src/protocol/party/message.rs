//! What a party tells its pages, and whoever asks for its summary.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::Serialize;
use serde_json::{Map, Value};

use super::code::Code;
use super::denial::Denial;
use super::settings::Settings;
use crate::protocol::{GameId, Name, Token};

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ToPage {
    You(You),
    Party(Box<Overview>),
    /// Each is a [`Board`]'s keys.
    Boards(Vec<Map<String, Value>>),
    /// The keys that have changed, by seat.
    Changes(BTreeMap<usize, Map<String, Value>>),
    /// Newest first.
    Removed(Vec<Name>),
    Error(String),
    #[serde(untagged)]
    Closed {
        closed: Denial,
        error: String,
    },
}

impl From<Denial> for ToPage {
    fn from(closed: Denial) -> ToPage {
        ToPage::Closed { closed, error: closed.to_string() }
    }
}

/// What only this page may know.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct You {
    pub name: Option<Name>,
    pub ticket: Option<String>,
    pub host: bool,
    /// By the host, and so for good.
    #[serde(skip_serializing_if = "Not::not")]
    pub renamed: bool,
}

/// The answer to `POST /api/parties`.
#[derive(Serialize)]
pub struct Created {
    pub code: Code,
    pub host: Token,
}

/// The answer to `GET /api/parties/CODE`. Here and below, a winner's or a place's name is `None` once it is removed or
/// forgotten.
#[derive(Serialize)]
pub struct Summary {
    pub id: GameId,
    pub settings: Settings,
    pub members: Vec<Standing>,
    pub rounds: Vec<ListedRound>,
    pub series: Vec<ListedSeries>,
    pub winner: Option<Name>,
}

#[derive(Debug, Serialize)]
pub struct Overview {
    pub id: GameId,
    pub code: Code,
    pub settings: Value,
    pub members: Vec<ListedMember>,
    pub removed: usize,
    pub phase: Phase,
    pub begun: u64,
    pub places: Vec<Option<Name>>,
    pub recent: Vec<RecentRound>,
    pub series: Vec<ListedSeries>,
    pub winner: Option<Name>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Lobby,
    Countdown,
    Playing,
}

#[derive(Debug, Serialize)]
pub struct Standing {
    pub name: Name,
    #[serde(skip_serializing_if = "Not::not")]
    pub guest: bool,
    pub wins: u32,
    pub rounds_won: u32,
    pub ready: bool,
    pub playing: bool,
}

#[derive(Debug, Serialize)]
pub struct ListedMember {
    #[serde(flatten)]
    pub standing: Standing,
    #[serde(skip_serializing_if = "Not::not")]
    pub host: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub owned: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub bot: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub script: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub away: bool,
}

#[derive(Serialize)]
pub struct ListedRound {
    pub round: u64,
    pub places: Vec<Option<Name>>,
    pub replay: GameId,
}

#[derive(Debug, Serialize)]
pub struct RecentRound {
    pub round: u64,
    pub winner: Option<Name>,
    #[serde(skip_serializing_if = "Not::not")]
    pub guest: bool,
    pub replay: GameId,
}

#[derive(Debug, Serialize)]
pub struct ListedSeries {
    pub winner: Option<Name>,
    #[serde(skip_serializing_if = "Not::not")]
    pub guest: bool,
    pub wins: u32,
    pub round: u64,
}

#[derive(Serialize)]
pub struct Board {
    pub name: Option<Name>,
    /// Always there, since `changes` cannot take a key away.
    pub guest: bool,
    /// `None` for one who is out.
    pub target: Option<usize>,
    pub place: Option<u8>,
    #[serde(skip_serializing_if = "Not::not")]
    pub left: bool,
    #[serde(flatten)]
    pub game: Option<BoardGame>,
}

#[derive(Serialize)]
pub struct BoardGame {
    pub live: (u8, u8, i8, i8, i8),
    pub rows: Vec<u32>,
    pub garbage: u8,
    pub incoming: usize,
    /// Under league terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready: Option<u8>,
}
