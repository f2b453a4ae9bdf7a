//! What a match needs besides the rules: a referee, and the built-in bot.

pub mod bot;
pub mod referee;
