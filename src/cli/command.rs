//! The command line as a whole: which command it names.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::flags::{Serve, service_link};
use crate::protocol::{GameId, Name, without_secrets};

/// A Tetris server for players, bots and autograders. With no command it serves. Logs go to stderr, filtered by RUST_LOG.
#[derive(Parser)]
#[command(name = "tetris", version, args_override_self = true, args_conflicts_with_subcommands = true)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: Serve,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play games on anyone's MP10 server, and compare each message with this engine
    Check(super::check::Check),
    /// Start and check each student's MP10 server, and write a gradebook and feedback
    Grade(super::grade::Grade),
    /// Play one game at any address, with a built-in bot or one that speaks the Tetris Bot Protocol
    Bot(super::bot::Bot),
    /// Let bots play a round robin, or the same solo games, and print the standings
    Tournament(super::tournament::Tournament),
    /// Print the messages of a recorded game, one JSON object a line
    #[command(after_help = "Example: tetris replay game.json\n\n\
                            Exit status: 0, or 1 if the inputs do not lead to the file's result, or 2 for a bad file.")]
    Replay(Recorded),
    /// Judge each piece of a recorded game, and show its worst moments and why it was lost
    #[command(after_help = "Example: tetris review game.json\n\n\
                            Exit status: 0, or 1 if the inputs do not lead to the file's result, or 2 for a bad file.")]
    Review {
        #[command(flatten)]
        recorded: Recorded,
        /// Print the verdict on every piece as JSON
        #[arg(long)]
        json: bool,
    },
    /// Make, rename and list the players in a database, also while a server uses it
    Players(super::players::Players),
    /// Remove games from a database, also while a server uses it
    #[command(after_help = "Example: tetris forget --name ada\n\n\
                            Exit status: 0, or 1 if no game matched, or 2 if the database cannot be used.")]
    Forget {
        /// The SQLite file or postgres:// URL that the server was given [default: the file in your data folder]
        #[arg(long, env = "TETRIS_DATABASE", hide_env_values = true, value_name = "PATH|URL")]
        database: Option<String>,
        #[command(flatten)]
        games: Forgotten,
        /// Print the count as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct Recorded {
    /// The replay file; - is stdin
    pub file: PathBuf,
    /// The game to take, if not the file's first
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Forgotten {
    /// Every game of this name, in any letter case, and the player who owns it
    #[arg(long, allow_hyphen_values = true)]
    pub name: Option<Name>,
    /// One game
    #[arg(long, value_name = "ID")]
    pub game: Option<GameId>,
}

impl Flags {
    /// Reads the process's arguments and environment. Exits after `--help`; an error is one line.
    pub fn read() -> Result<Flags, String> {
        let command = Flags::command()
            .mut_args(|flag| if names_a_command() { flag.env(None) } else { without_unusable_variable(flag) })
            .mut_subcommand("tournament", |tournament| tournament.mut_args(without_unusable_variable));
        command.try_get_matches().and_then(|matches| Flags::from_arg_matches(&matches)).map_err(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            let text = without_secrets(&error.to_string());
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            let cause: Vec<_> =
                lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more")).collect();
            format!("{} (see --help)", cause.join("; ").trim_start_matches("error: "))
        })
    }
}

fn without_unusable_variable(flag: Arg) -> Arg {
    let is_blank = |value: OsString| value.to_str().is_some_and(|text| text.trim().is_empty());
    // An empty database is a choice: memory.
    let is_unset = flag.get_id() != "database" && flag.get_env().and_then(std::env::var_os).is_some_and(is_blank);
    if is_unset || flag.get_id() == "port" && service_link().is_some() { flag.env(None) } else { flag }
}

/// Whether the first argument is a command, which the server's variables must not disturb.
pub fn names_a_command() -> bool {
    std::env::args_os().nth(1).is_some_and(|word| word.to_str().is_some_and(Command::has_subcommand))
}
