//! The parts of the `tetris` binary. This is no public API: the command line, the wire and the files are.
//!
//! Each module imports only from those listed after it. From `wasm` on they need no runtime, socket or clock, and build
//! without the `server` feature.
#![doc(hidden)]

#[cfg(feature = "server")]
pub mod cli;

#[cfg(feature = "server")]
mod tools;
#[cfg(feature = "server")]
pub use tools::check;

#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
mod cluster;
#[cfg(feature = "server")]
mod store;

#[cfg(feature = "server")]
mod lobby;

#[cfg(feature = "server")]
mod game;

#[cfg(feature = "server")]
mod log_limit;
#[cfg(feature = "server")]
mod metrics;

pub mod wasm;

pub mod review;

pub mod bots;

pub mod contest;

pub mod protocol;

pub mod engine;

pub mod rules;
