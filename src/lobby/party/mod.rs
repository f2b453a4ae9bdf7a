//! Each party on this server is a [value](crate::contest::party) that one task drives.

mod boards;
mod directory;
mod feed;
mod handle;
mod task;
#[cfg(test)]
mod tests;

pub use directory::Parties;
pub use feed::FrameReader;
pub use handle::{Connection, Handle};
