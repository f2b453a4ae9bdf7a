//! What competing needs besides the rules: a referee, the built-in bot, and which games are ranked.

pub mod bot;
pub mod outbox;
pub mod ranking;
pub mod referee;
pub mod timekeeper;
