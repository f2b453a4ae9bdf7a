//! Who is playing, and who meets whom.

pub mod registry;
pub mod rooms;
