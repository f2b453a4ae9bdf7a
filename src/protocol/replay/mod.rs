//! Replays: the file, and the messages that a recorded game gives.

mod file;
mod lists;
mod play;
#[cfg(test)]
mod tests;
mod write;

pub use file::{BadReplay, GameResult, IgnoredWords, RecordedGame, read};
pub use play::{Playback, WrongResult};
pub use write::ReplayWriter;
