//! `tetris tournament`: a round robin, Swiss rounds, a sequential test, or the same solo games for each entrant.

mod director;
pub mod entrant;
mod files;
mod fixture;
mod index;
mod journal;
mod line;
mod listing;
mod mode;
mod page;
mod plan;
mod report;
mod runner;
mod schedule;
mod standings;
mod statistics;
mod swiss;

pub use director::{Director, Options};
pub use journal::Flags;
pub use plan::{Format, Tournament, Venue};
pub use schedule::System;
pub use statistics::sprt::Bounds;
