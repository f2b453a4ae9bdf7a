//! What the commands do.

pub mod bot;
pub mod check;
pub mod failure;
pub mod forget;
pub mod program;
pub mod progress;
pub mod replay;
pub mod socket;
pub mod tournament;
