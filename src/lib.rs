//! The parts of the `tetris` binary. This is no public API: the command line, the wire and the files are.
//!
//! Each module imports only from those listed after it. The last four need no runtime, socket or clock, and build
//! without the `server` feature.
#![doc(hidden)]

#[cfg(feature = "server")]
pub mod cli;

#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
mod cluster;

#[cfg(feature = "server")]
mod lobby;

#[cfg(feature = "server")]
mod game;

pub mod protocol;

pub mod arena;

pub mod rules;
