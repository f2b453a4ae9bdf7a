//! The flags of `tetris bot`, and what it prints.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::time::Duration;

use clap::Args;

use super::process;
use super::signals::Signals;
use crate::bots::Level;
use crate::protocol::bot_level;
use crate::protocol::query::BOT_LEVELS;
use crate::tools::bot::{self, Choice, Options};
use crate::tools::failure::{Failure, INTERRUPTED};
use crate::tools::program::{self, Environment, Words};
use crate::tools::progress;
use crate::tools::socket::Address;

const TBP_PERIOD: Duration = Duration::from_millis(500);

#[derive(Args)]
#[command(after_help = "Example: tetris bot 'ws://127.0.0.1:10340/ws?rules=srs&bot=expert' --tbp ./cold-clear-2\n\n\
                        With a player's key in TETRIS_KEY, it plays as that player.\n\n\
                        Exit status: 0 however the game ends, 1 if the bot fails, or 2 if there is no game to finish.")]
pub struct Bot {
    /// The game's address, with its parameters
    url: Address,
    /// The built-in bot: easy, normal, hard or expert
    #[arg(long, default_value = "hard", value_parser = level, conflicts_with = "tbp")]
    level: Level,
    /// Run this bot, which speaks the Tetris Bot Protocol; the game needs rules=srs
    #[arg(long, value_name = "COMMAND")]
    tbp: Option<Words>,
    /// Give that bot this variable too, as NAME or NAME=VALUE; it gets only PATH, HOME and a few more
    #[arg(long, value_name = "NAME")]
    env: Vec<String>,
    /// Pieces a second [default: the level's own, or 2]
    #[arg(long, value_name = "N", value_parser = period)]
    pps: Option<Duration>,
    /// Leave after this many pieces
    #[arg(long, value_name = "N")]
    pieces: Option<NonZeroU64>,
    /// Print only the last message, which is JSON, and no summary on stderr
    #[arg(long)]
    json: bool,
}

pub fn run(Bot { url, level, tbp, env, pps, pieces, json }: Bot) -> Result<(), Failure> {
    // There is no flag for it, since other users can read a command line.
    let url = match std::env::var("TETRIS_KEY").unwrap_or_default().trim() {
        "" => url,
        key => url.with_key(key.to_string().try_into().map_err(|_| "TETRIS_KEY is not a key, which is 32 hex digits")?),
    };
    let (bot, period) = tbp.map_or((Choice::BuiltIn(level), level.period()), |words| (Choice::Tbp(words), TBP_PERIOD));
    let (environment, period) = (&Environment::new(&env), pps.unwrap_or(period));
    let play = async {
        if let Choice::Tbp(words) = &bot {
            program::try_to_start(words, environment).await.map_err(bot::fault)?;
        }
        let options = Options {
            bot: &bot,
            period,
            turn: None,
            think: None,
            pieces: pieces.map(u64::from),
            environment,
            output: None,
        };
        bot::play(&url, options, progress::counter("pieces")).await
    };
    let played = process::runtime()?.block_on(async {
        let mut signals = Signals::catch()?;
        let played = tokio::select! {
            played = play => played,
            _ = signals.next() => Err(Failure::new(INTERRUPTED, "")),
        };
        program::all_ended().await;
        played
    })?;
    let _ = writeln!(io::stdout(), "{}", played.last_message);
    if !json {
        let _ = writeln!(io::stderr(), "placed {} pieces", played.pieces);
    }
    Ok(())
}

fn level(text: &str) -> Result<Level, String> {
    bot_level(&text.trim().to_ascii_lowercase()).map_err(|_| format!("it takes {BOT_LEVELS}"))
}

fn period(text: &str) -> Result<Duration, &'static str> {
    let rate = text.trim().parse().ok().filter(|rate: &f64| (0.1..=1000.0).contains(rate));
    rate.map(|rate| Duration::from_secs_f64(1.0 / rate)).ok_or("it takes a number from 0.1 to 1000")
}
