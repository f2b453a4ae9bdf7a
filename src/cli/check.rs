//! The flags of `tetris check`, and where its report goes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::{flags, process};
use crate::protocol;
use crate::tools::check::{self, Points};
use crate::tools::failure::Failure;
use crate::tools::socket::Address;

#[derive(Args)]
#[command(after_help = "Example: tetris check http://localhost:10340 --replay fault.json\n\n\
                        Exit status: 0 for no difference, 1 for a difference, or 2 if it cannot connect.")]
pub struct Check {
    /// The server, as ws://host:port/ws or http://host:port
    url: Address,
    /// Look for a difference this long, or until every case is reached
    #[arg(long, value_name = "N", default_value = "30", value_parser = flags::length)]
    seconds: Duration,
    /// Go on after a difference, report every fault, and give points. It takes at most 22 s
    #[arg(long, conflicts_with = "seconds")]
    all: bool,
    /// Change the points of some areas: protocol, moves, turns, drops, clears, game-over or clock
    #[arg(long, value_name = "AREA=N,...", requires = "all")]
    points: Option<Points>,
    /// Save the game with the first difference as a replay file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Check { url, seconds, all, points, replay, json }: Check) -> Result<(), Failure> {
    let runtime = process::runtime()?;
    let report = if all {
        let marks = runtime.block_on(check::mark(url, &points.unwrap_or_default()))?;
        print(&marks, json);
        marks.report
    } else {
        let report = runtime.block_on(check::run(url, seconds))?;
        print(&report, json);
        report
    };
    let Some(difference) = report.difference else { return Ok(()) };
    let unsaved = replay.and_then(|path| match difference.replay() {
        Some(file) => std::fs::write(&path, file).err().map(|cause| format!("cannot write {path:?}: {cause}")),
        None => Some(format!("{path:?} was not written, since no one game shows this difference")),
    });
    Err(Failure::new(1, unsaved.unwrap_or_default()))
}

fn print(report: &(impl Display + Serialize), json: bool) {
    let text = if json { protocol::json(report) + "\n" } else { report.to_string() };
    let _ = io::stdout().write_all(text.as_bytes());
}
