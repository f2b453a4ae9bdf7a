//! The engine as the page calls it. `make wasm` compiles this for the browser, and the tests also call it directly.
//! It makes three modules, so that a game waits for nothing that only another page needs: `engine`, `replays`, which
//! reads JSON, and `practice`.
//!
//! Times are `f64`, as JavaScript's numbers are. Messages are the JSON that an untimed player with the extras gets.

#[cfg(not(module = "replays"))]
mod game;
#[cfg(not(any(module = "engine", module = "replays")))]
pub mod practice;
#[cfg(not(any(module = "engine", module = "practice")))]
pub mod replay;
#[cfg(not(any(module = "replays", module = "practice")))]
pub mod tables;
mod version;

#[cfg(not(module = "replays"))]
pub use game::LocalGame;
pub use version::{stamp, version};
