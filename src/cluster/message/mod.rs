//! What servers say to each other.

mod envelope;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use envelope::{Envelope, Unreadable, VERSION};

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

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Heartbeat,
    Goodbye,
}
