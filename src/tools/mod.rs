//! What the commands do.

pub mod forget;
pub mod replay;
