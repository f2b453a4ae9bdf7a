//! The wire format: queries and keys in, JSON out.

mod id;
mod key;
mod message;
mod query;
pub mod replay;
mod state;
pub mod timed;
mod token;
mod update;

pub use id::GameId;
pub use message::{Event, FromWatcher, ToPlayer, ToWatcher};
pub use query::{BadQuery, Opponent, Request, Wanted};
pub use state::State;
pub use token::Token;
pub use update::Update;

/// Short and escaped, so that someone else's text cannot break a line of ours.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
