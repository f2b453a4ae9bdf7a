//! What a page says on a party's lobby socket, and why a party turns someone away.

mod code;
mod settings;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Token;
pub use code::Code;
pub use settings::Settings;

pub const MAX_MEMBERS: usize = 100;
pub const MAX_WATCHERS: usize = 1000;

/// A lobby socket's first message.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Greeting {
    /// Whoever has the secret is that member.
    Join { secret: Token, name: Option<String> },
    /// The host's secret lets a watcher run the party.
    Watch { secret: Option<Token> },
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
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Denial {
    #[error("no party has this code")]
    Unknown,
    #[error("the party is full: it has {MAX_MEMBERS} members")]
    Full,
    #[error("the party has as many watchers as it can take")]
    TooManyWatchers,
    #[error("someone in the party has this name already")]
    NameTaken,
    #[error("the host has removed this player from the party")]
    Removed,
    #[error("no member of the party has this ticket")]
    NoSuchTicket,
    #[error("another tab has taken this player's place")]
    Replaced,
    #[error("this player has left the party")]
    Left,
    #[error("the party's server cannot be reached; try again shortly")]
    Unreachable,
}
