//! What competing needs besides the rules: a referee, and which games are ranked.

pub mod ranking;
pub mod referee;
pub mod timekeeper;
