//! `tetris grade`: starts each student's server, checks it, and writes a gradebook and feedback.

mod attempt;
mod class;
mod course;
mod format;
mod listing;
mod out;
mod pages;
mod port;
mod queue;
mod report;
mod scratch;
mod server;
mod students;

pub use class::run;
pub use course::Settings;
pub use format::Format;
