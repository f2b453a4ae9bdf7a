//! The command line: serving, which is the default, and the commands.

mod bot;
mod check;
mod command;
mod flags;
mod grade;
#[cfg(unix)]
mod keeper;
mod logging;
mod players;
mod process;
mod serve;
mod signals;
mod tournament;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::store::Target;
use crate::tools::failure::Failure;
use crate::tools::{forget, replay, review};
use command::{Command, Flags, Forgotten, Recorded};

pub fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = keeper::run() {
        return status;
    }
    let Err(Failure { status, cause }) = run() else { return ExitCode::SUCCESS };
    if !cause.is_empty() {
        let _ = writeln!(io::stderr(), "tetris: {cause}");
    }
    ExitCode::from(status)
}

fn run() -> Result<(), Failure> {
    // A command's status 1 is a verdict, so a bad flag must not look like one.
    let flags = Flags::read().map_err(|cause| Failure::new(if command::names_a_command() { 2 } else { 1 }, cause))?;
    match flags.command {
        None => serve::run(flags.serve).map_err(|cause| Failure::new(1, cause)),
        Some(Command::Check(flags)) => check::run(flags),
        Some(Command::Grade(flags)) => grade::run(flags),
        Some(Command::Bot(flags)) => bot::run(flags),
        Some(Command::Tournament(flags)) => tournament::run(flags),
        Some(Command::Players(flags)) => players::run(flags),
        Some(Command::Replay(Recorded { file, game })) => replay::run(&file, game.as_deref()),
        Some(Command::Review { recorded: Recorded { file, game }, json }) => review::run(&file, game.as_deref(), json),
        Some(Command::Forget { database, games: Forgotten { name, game }, json }) => {
            let target = name.map(Target::Name).or(game.map(Target::Game)).ok_or("give --name or --game")?;
            process::runtime()?.block_on(forget::run(database.as_deref(), &target, json))
        }
    }
}
