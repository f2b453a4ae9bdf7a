//! What the commands do.

pub mod bot;
pub mod check;
pub mod database;
pub mod failure;
pub mod forget;
pub mod grade;
pub mod html;
mod picture;
pub mod players;
pub mod program;
pub mod progress;
pub mod replay;
mod replay_file;
pub mod review;
pub mod socket;
mod text_file;
pub mod tournament;
