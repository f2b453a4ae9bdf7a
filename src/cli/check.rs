//! The flags of `tetris check`, and where its report goes.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;

use super::exit::fail;
use super::{flags, process};
use crate::tools::check;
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
    /// Save the game with the first difference as a replay file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Check { url, seconds, replay, json }: Check) -> ExitCode {
    let report = match process::runtime().map(|runtime| runtime.block_on(check::run(url, seconds))) {
        Ok(Ok(report)) => report,
        Ok(Err(cause)) => return fail(cause, 2),
        Err(cause) => return fail(cause, 2),
    };
    let text = if json { serde_json::to_string(&report).unwrap_or_default() + "\n" } else { report.to_string() };
    let _ = io::stdout().write_all(text.as_bytes());
    match (replay, report.replay) {
        _ if report.ok => ExitCode::SUCCESS,
        (None, _) => ExitCode::FAILURE,
        (Some(path), None) => fail(format!("{path:?} was not written, since no one game shows this difference"), 1),
        (Some(path), Some(file)) => match std::fs::write(&path, file) {
            Ok(()) => ExitCode::FAILURE,
            Err(cause) => fail(format!("cannot write {path:?}: {cause}"), 1),
        },
    }
}
