//! What the commands do.

pub mod replay;
