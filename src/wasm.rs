//! The engine as the page calls it. `make wasm` compiles this for the browser, and the tests also call it directly.
//! It makes four modules, so that a game waits for nothing that only another page needs: `engine`, `replays`, which
//! reads JSON, `practice` and `review`.
//!
//! Times are `f64`, as JavaScript's numbers are. Messages are the JSON that an untimed player with the extras gets.

#[cfg(any(not(target_arch = "wasm32"), module = "engine", module = "practice"))]
mod game;
#[cfg(any(not(target_arch = "wasm32"), module = "practice"))]
pub mod practice;
#[cfg(any(not(target_arch = "wasm32"), module = "replays"))]
pub mod replay;
#[cfg(any(not(target_arch = "wasm32"), module = "review"))]
pub mod review;
#[cfg(any(not(target_arch = "wasm32"), module = "engine"))]
pub mod tables;
mod version;

#[cfg(any(not(target_arch = "wasm32"), module = "engine", module = "practice"))]
pub use game::LocalGame;
pub use version::{stamp, version};
