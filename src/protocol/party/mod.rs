//! What a page says on a party's lobby socket.

mod code;
mod denial;
mod message;
mod settings;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Token;
pub use code::Code;
pub use denial::{Denial, MAX_MEMBERS, MAX_WATCHERS};
pub use message::*;
pub use settings::{Names, Settings};

/// A lobby socket's first message.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Greeting {
    /// Whoever has the secret is that member.
    Join { secret: Token, name: Option<String> },
    /// The host's secret lets a watcher run the party.
    Watch { secret: Option<Token> },
}

impl Greeting {
    pub fn secret(&self) -> Option<Token> {
        match *self {
            Greeting::Join { secret, .. } => Some(secret),
            Greeting::Watch { secret } => secret,
        }
    }
}

/// Each later one. Here too a name is still text, so that a bad one can be answered with its own reason.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Name(String),
    Leave,
    /// Stops being a member, but stays the host.
    SitOut,
    Settings(Map<String, Value>),
    AddBot(String),
    Remove(String),
    /// The host asks for these names, so that they reach no projector by themselves.
    ListRemoved,
    /// Undoes a removal.
    Restore(String),
    Rename {
        member: String,
        name: String,
    },
    Start,
    Stop,
}
