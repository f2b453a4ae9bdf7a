//! What servers say to each other. Any message may be lost, so each holds state or can safely be repeated.
//!
//! A field marked `with = "convert"` travels as a type of [`wire`], and is checked when it is read.

mod convert;
mod envelope;
mod matches;
mod parties;
#[cfg(test)]
mod tests;
mod wire;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::{Answer, Report};
use crate::lobby::party::{Frame, VisitId};
use crate::lobby::rooms::Room;
use crate::protocol::party::Code;
use crate::protocol::{Event, GameId, State, Token};
pub use envelope::{Envelope, Unreadable, VERSION};
pub use parties::{FromGuest, FromHost, Talk};

/// The most games or waiting players in one message.
pub const MAX_LIST: usize = 1000;

/// Random, and new at each start. It is the only variable part of any subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ServerId(pub u64);

impl fmt::Display for ServerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum To {
    All,
    Server(ServerId),
}

impl To {
    pub fn subject(self) -> String {
        match self {
            To::All => "tetris.all".into(),
            To::Server(id) => format!("tetris.to.{id}"),
        }
    }
}

/// Names one game's link to a referee on another server. In a room it also seeds the pieces.
pub type MatchId = u64;

/// When each game started, in microseconds since 1970, and its id. The newest comes first.
pub type Games = Vec<(u64, GameId)>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Heartbeat,
    Goodbye,
    ListGames {
        round: u64,
    },
    Games {
        round: u64,
        #[serde(with = "convert")]
        games: Games,
    },
    /// Asks for a game's states, and must be repeated to keep them coming.
    Watch(GameId),
    State(#[serde(with = "convert")] Box<State>),
    NoSuchGame(GameId),
    Pairing(Handshake),
    Report {
        match_id: MatchId,
        #[serde(with = "convert")]
        report: Box<Report>,
        /// The game needs no further answer.
        #[serde(default, rename = "last", skip_serializing_if = "std::ops::Not::not")]
        is_last: bool,
    },
    Answer {
        match_id: MatchId,
        #[serde(with = "convert")]
        answer: Box<Answer>,
    },
    /// Asks which server has it.
    Find {
        search: u64,
        sought: Sought,
    },
    Found {
        search: u64,
        status: SearchStatus,
    },
    /// To a party's server.
    Guest {
        visit: VisitId,
        #[serde(with = "convert")]
        talk: Talk<FromGuest>,
    },
    /// From a party's server.
    Host {
        visit: VisitId,
        #[serde(with = "convert")]
        talk: Talk<FromHost>,
    },
    NoSuchVisit(VisitId),
    Frame {
        code: Code,
        #[serde(with = "convert")]
        frame: Arc<Frame>,
    },
    /// Items are numbered from 0 in each direction, so that a lost one is noticed.
    Tunnel {
        tunnel: u64,
        number: u64,
        item: TunnelItem,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sought {
    /// A timed one.
    Game(Token),
    Party(Code),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SearchStatus {
    Running,
    Spent(#[serde(with = "convert")] Event),
    Unknown,
}

/// What passes between a timed game and its player's socket on another server.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TunnelItem {
    Open(Token),
    Text(String),
    Ping,
    Pong,
    /// Says only that the sender is still there, and shows whether the item before it was lost.
    KeepAlive,
    /// The client has closed its socket.
    Closed,
    Finished,
    Replaced,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handshake {
    /// Players who wait for an opponent on the sender.
    Waiting(#[serde(with = "convert")] Vec<(Room, GameId)>),
    Offer {
        match_id: MatchId,
        #[serde(with = "convert")]
        room: Room,
        mine: GameId,
        yours: GameId,
    },
    Decline(MatchId),
    Accept(MatchId),
    Confirm(MatchId),
    /// The sender never knew this match, or has ended it.
    NoSuchMatch(MatchId),
}
