//! The real binary, over real sockets.

mod classic;
mod cluster;
mod harness;
mod limits;
mod pages;
mod parameters;
mod solver;
mod srs;
mod startup;
mod versus;
mod watching;
