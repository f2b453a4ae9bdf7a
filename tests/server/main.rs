//! The real binary, over real sockets.

mod access;
mod check;
mod classic;
#[cfg(unix)]
mod cluster;
mod fairness;
#[cfg(unix)]
mod folder;
mod handshake;
mod harness;
#[cfg(unix)]
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod monitoring;
mod pages;
mod parameters;
mod parties;
#[cfg(unix)]
mod players;
#[cfg(unix)]
mod port;
#[cfg(unix)]
mod postgres;
mod replay;
#[cfg(unix)]
mod results;
mod review;
#[cfg(unix)]
mod shutdown;
mod solver;
mod srs;
mod startup;
mod timed;
mod versus;
mod watching;
