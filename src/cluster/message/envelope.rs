//! The fields around every message: its version, its sender and its sequence number.

use serde::{Deserialize, Serialize};

use super::{Message, ServerId};

/// Raise it whenever a golden test has to change. Every version must keep the subject `tetris.all` and the fields `v`
/// and `from`, which is how servers of different versions notice each other.
pub const VERSION: u64 = 4;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    v: u64,
    pub from: ServerId,
    /// Rises with each message of its sender, so that a state that arrives after a newer one can be dropped.
    pub seq: u64,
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
    pub fn new(from: ServerId, seq: u64, message: Message) -> Envelope {
        Envelope { v: VERSION, from, seq, message }
    }

    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn decode(bytes: &[u8]) -> Result<Envelope, Unreadable> {
        let readable = serde_json::from_slice(bytes).ok().filter(|envelope: &Envelope| envelope.v == VERSION);
        readable.ok_or_else(|| match serde_json::from_slice(bytes) {
            Ok(Header { v, from }) if v != VERSION => Unreadable::OtherVersion { from, version: v },
            _ => Unreadable::Malformed,
        })
    }
}
