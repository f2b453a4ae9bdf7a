//! The engine as the page calls it. `make wasm` compiles this for the browser, and the tests also call it directly.
//! It makes two modules, `engine` and `replays`, since reading JSON would make a game wait for half as much again.
//!
//! Times are `f64`, as JavaScript's numbers are. Messages are the JSON that an untimed player with the extras gets.

#[cfg(not(module = "replays"))]
mod game;
#[cfg(not(module = "engine"))]
pub mod replay;
#[cfg(not(module = "replays"))]
pub mod tables;
mod version;

#[cfg(not(module = "replays"))]
pub use game::LocalGame;
pub use version::{stamp, version};
