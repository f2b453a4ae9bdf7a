//! The wire format: queries and keys in, JSON out.

mod event;
mod from_player;
mod id;
mod identity;
mod key;
#[cfg(feature = "server")]
mod key_hash;
mod level;
#[cfg(feature = "server")]
mod likeness;
mod message;
mod name;
#[cfg(feature = "server")]
pub mod party;
pub mod query;
pub mod replay;
mod request;
mod setup;
mod state;
mod text;
pub mod timed;
mod token;
mod update;

pub use crate::engine::Terms;
pub use event::Event;
pub use from_player::FromPlayer;
pub use id::GameId;
pub use identity::{Claim, Identity, PlayerId};
#[cfg(feature = "server")]
pub use key_hash::KeyHash;
pub use level::Level;
#[cfg(feature = "server")]
pub use likeness::Likeness;
pub use message::{FromWatcher, ToPlayer, ToWatcher};
pub use name::Name;
pub use query::{BadQuery, quoted, without_secrets};
pub use request::{Client, NewGame, Opponent, PartyGame, Request, Wanted, bot_level};
pub use state::State;
pub use token::Token;
pub use update::{Update, json};
