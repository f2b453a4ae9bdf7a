//! What the commands do.

pub mod check;
pub mod forget;
mod progress;
pub mod replay;
pub mod socket;
