//! The load generator: plays many games against a server on loopback, and prints what it measured as JSON.

mod bot;
mod link;
mod player;
mod run;
mod swarm;
mod tally;
mod usage;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};

use bot::Bot;
use player::Player;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Plan {
    /// The server's port on 127.0.0.1
    #[arg(long)]
    port: u16,
    /// The server's process, whose CPU time and memory are read
    #[arg(long)]
    pid: u32,
    /// How many games to play
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Seconds over which they connect; a multiple of 0.5 spreads their ticks evenly
    #[arg(long, default_value = "0.5", value_parser = seconds)]
    ramp: Duration,
    /// Seconds of play before measuring
    #[arg(long, default_value = "0.5", value_parser = seconds)]
    settle: Duration,
    /// Seconds of play to measure
    #[arg(long, default_value = "2", value_parser = seconds)]
    window: Duration,
    #[command(subcommand)]
    workload: Workload,
}

#[derive(Subcommand)]
enum Workload {
    /// Keys at a steady rate whatever the server does, with gravity
    Players {
        /// Keys a second in each game
        #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
        rate: u32,
    },
    /// Each key as soon as the last is answered
    Saturate,
    /// A whole placement in one write, as soon as the last has locked
    Bots,
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give 0 to 600 seconds".into())
}

fn main() -> ExitCode {
    let plan = Plan::parse();
    let report = match plan.workload {
        Workload::Players { rate } => run::measure(&plan, Some(rate), Player::default),
        Workload::Saturate => run::measure(&plan, None, Bot::key_by_key()),
        Workload::Bots => run::measure(&plan, None, Bot::placing()),
    };
    match report {
        Ok(report) => println!("{report}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
