//! What servers say to each other. Any message may be lost, so each holds state or can safely be repeated.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Report;
use crate::lobby::rooms::Room;
use crate::protocol::{GameId, State};

/// Raised when older servers could misread a message.
const VERSION: u64 = 1;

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

/// Names one attempt at a match, and seeds its pieces.
pub type MatchId = u64;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Heartbeat,
    Goodbye,
    ListGames {
        round: u64,
    },
    /// When each started, and its id.
    Games {
        round: u64,
        games: Vec<(u64, GameId)>,
    },
    /// Asks for a game's states, and must be repeated to keep them coming.
    Watch(GameId),
    State(Box<State>),
    NoSuchGame(GameId),
    Pairing(Handshake),
    Report {
        match_id: MatchId,
        report: Box<Report>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handshake {
    Waiting(Vec<(Room, GameId)>),
    Offer {
        match_id: MatchId,
        room: Room,
        mine: GameId,
        yours: GameId,
    },
    Decline(MatchId),
    Accept(MatchId),
    Confirm(MatchId),
    /// The sender has no such deal, or has it no longer.
    NoSuchMatch(MatchId),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Envelope {
    v: u64,
    pub from: ServerId,
    /// Rises with each message of its sender, so that an overtaken state can be told.
    pub seq: u64,
    pub message: Message,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("is of unknown version {0}")]
    Version(u64),
    #[error("is malformed")]
    Malformed,
}

impl Envelope {
    pub fn new(from: ServerId, seq: u64, message: Message) -> Envelope {
        Envelope { v: VERSION, from, seq, message }
    }

    pub fn read(bytes: &[u8]) -> Result<Envelope, Unreadable> {
        #[derive(Deserialize)]
        struct Versioned {
            v: u64,
        }
        serde_json::from_slice(bytes).ok().filter(|envelope: &Envelope| envelope.v == VERSION).ok_or_else(|| {
            match serde_json::from_slice(bytes) {
                Ok(Versioned { v }) if v != VERSION => Unreadable::Version(v),
                _ => Unreadable::Malformed,
            }
        })
    }
}
