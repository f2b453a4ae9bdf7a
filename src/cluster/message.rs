//! What servers say to each other. The broker may lose any message.

use std::fmt;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::protocol::party::Code;
use crate::protocol::{GameId, KeyHash, Name, Token};

/// Raise it whenever a message or an item of a pipe changes. Every version must send JSON with the fields `v` and `from`
/// on `tetris.all`, which is how servers of different versions notice each other.
pub const VERSION: u64 = 6;
/// The most bytes that a message needs besides its segments or rooms.
pub const ENVELOPE_BYTES: usize = 80;

/// Random, and new at each start. It is the only variable part of any subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Heartbeat,
    /// The heartbeat of a server with `--closed`.
    PlayersOnly,
    Goodbye,
    /// Rooms in which someone waits on the sender.
    Waiting(Vec<String>),
    Segments(Vec<Segment>),
    /// The sender has finished with this pipe, or does not know it.
    Closed(u64),
}

/// The first item of every pipe.
#[derive(Serialize, Deserialize)]
pub enum Opening {
    /// The answer is a `bool`.
    Has(Sought),
    /// The answer is [`Games`].
    List,
    Request(Forwarded),
}

/// A GET that a client sent to another server.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forwarded {
    pub path_and_query: String,
    pub address: IpAddr,
    /// The hash of the client's key, and that player's name on the sender.
    pub player: Option<(KeyHash, Name)>,
    /// It is a valid handshake, and the pipe can go on as its socket.
    pub is_upgrade: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Sought {
    Party(Code),
    Token(Token),
    Game(GameId),
}

/// When each game started, in microseconds since 1970, and its id.
pub type Games = Vec<(u64, GameId)>;

/// A stretch of the bytes of one pipe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub pipe: u64,
    /// How many bytes the sender has taken from the other direction.
    pub taken: u64,
    /// The number of the first of `bytes`.
    pub offset: u64,
    pub bytes: Vec<u8>,
}

impl Segment {
    /// The most that its encoding adds to `bytes`.
    pub const OVERHEAD: usize = 34;

    /// Only the end that opened a pipe writes before it has read.
    pub fn opens(&self) -> bool {
        self.taken == 0 && self.offset == 0 && !self.bytes.is_empty()
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    v: u64,
    pub from: ServerId,
    pub message: Message,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    OtherVersion { from: ServerId, version: u64 },
    Malformed,
}

/// The fields that all versions share.
#[derive(Deserialize)]
struct Header {
    v: u64,
    from: ServerId,
}

impl Envelope {
    pub fn new(from: ServerId, message: Message) -> Envelope {
        Envelope { v: VERSION, from, message }
    }

    /// Segments are binary, since every piped key is in one. The rest is JSON.
    pub fn encode(&self) -> Vec<u8> {
        match self.message {
            Message::Segments(_) => postcard::to_allocvec(self).unwrap_or_default(),
            _ => serde_json::to_vec(self).unwrap_or_default(),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Envelope, Unreadable> {
        let envelope: Option<Envelope> =
            if bytes.starts_with(b"{") { serde_json::from_slice(bytes).ok() } else { postcard::from_bytes(bytes).ok() };
        envelope.filter(|envelope| envelope.v == VERSION).ok_or_else(|| match serde_json::from_slice(bytes) {
            Ok(Header { v, from }) if v != VERSION => Unreadable::OtherVersion { from, version: v },
            _ => Unreadable::Malformed,
        })
    }
}
