//! The wire format: queries and keys in, JSON out.

mod id;
mod key;
mod message;
mod name;
#[cfg(feature = "server")]
pub mod party;
pub mod query;
#[cfg(feature = "server")]
pub mod replay;
mod request;
mod setup;
mod state;
pub mod timed;
mod token;
mod update;

pub use id::GameId;
pub use message::{Event, FromPlayer, FromWatcher, ToPlayer, ToWatcher};
pub use name::Name;
pub use query::BadQuery;
pub use request::{Client, NewGame, Opponent, PartyGame, Request, Terms, Wanted, bot_level};
pub use state::State;
pub use token::Token;
pub use update::Update;

/// Short and escaped, so that someone else's text cannot break a line of ours.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
