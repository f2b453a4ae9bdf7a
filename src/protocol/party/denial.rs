//! A party's limits, and why it turns someone away.

use serde::Serialize;

pub const MAX_MEMBERS: usize = 100;
pub const MAX_WATCHERS: usize = 1000;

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
    #[error("the host has locked the party; you can still watch it")]
    Locked,
    #[error("this place in the party needs a player's key")]
    NeedsKey,
    #[error("no member of the party has this ticket")]
    NoSuchTicket,
    #[error("another tab has taken this player's place")]
    Replaced,
    #[error("this player has left the party")]
    Left,
    #[error("the party's server cannot be reached; try again shortly")]
    Unreachable,
}
