//! The command line: serving, which is the default, and the commands.

mod bot;
mod check;
mod command;
mod exit;
mod flags;
#[cfg(unix)]
mod keeper;
mod logging;
mod process;
mod serve;
mod signals;
mod tournament;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::store::Target;
use crate::tools::{forget, replay};
use command::{Command, Flags, Forgotten};
use exit::fail;

pub fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = keeper::run() {
        return status;
    }
    match Flags::read() {
        // A command's status 1 is a verdict, so a bad flag must not look like one.
        Err(cause) => fail(cause, if command::names_a_command() { 2 } else { 1 }),
        Ok(Flags { command: None, serve }) => {
            serve::run(serve).map_or_else(|cause| fail(cause, 1), |()| ExitCode::SUCCESS)
        }
        Ok(Flags { command: Some(Command::Bot(flags)), .. }) => bot::run(flags),
        Ok(Flags { command: Some(Command::Tournament(flags)), .. }) => tournament::run(flags),
        Ok(Flags { command: Some(Command::Replay { file, game }), .. }) => match replay::run(&file, game.as_deref()) {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause @ replay::Failure::WrongResult(_)) => fail(cause, 1),
            Err(cause) => fail(cause, 2),
        },
        Ok(Flags { command: Some(Command::Forget { database, games, json }), .. }) => {
            forget(database.as_deref(), games, json)
        }
        Ok(Flags { command: Some(Command::Check(flags)), .. }) => check::run(flags),
    }
}

fn forget(database: Option<&str>, Forgotten { name, game }: Forgotten, json: bool) -> ExitCode {
    let Some(target) = name.map(Target::Name).or(game.map(Target::Game)) else {
        return fail("give --name or --game", 2);
    };
    let run = || process::runtime()?.block_on(forget::run(database, &target));
    let forget::Report { games, parties, location } = match run() {
        Ok(report) => report,
        Err(cause) => return fail(cause, 2),
    };
    let place = if database.is_none() { format!(" from {location}") } else { String::new() };
    let members = match parties {
        0 => String::new(),
        1 => " and the name in 1 party".into(),
        _ => format!(" and the name in {parties} parties"),
    };
    let report = match games {
        0 if parties == 0 => return fail(format!("no game matched in {location}"), 1),
        _ if json => serde_json::json!({"removed": games, "parties": parties}).to_string(),
        1 => format!("removed 1 game{members}{place}"),
        _ => format!("removed {games} games{members}{place}"),
    };
    if json && database.is_none() {
        let _ = writeln!(io::stderr(), "the database is {location}");
    }
    let _ = writeln!(io::stdout(), "{report}");
    ExitCode::SUCCESS
}
