//! What competing needs besides the rules: a referee, and which games are ranked.

#[cfg(feature = "server")]
pub mod party;
pub mod ranking;
#[cfg(feature = "server")]
pub mod rating;
pub mod referee;
mod table;
pub mod timekeeper;

pub use table::{Best, CONTESTS, Figure};
