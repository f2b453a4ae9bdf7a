//! The command line, and the clients of each workload.

mod bot;
mod broker;
mod clients;
mod measurements;
mod multiplayer;
mod party;
mod player;
mod run;
mod short_games;
mod timed_player;
mod usage;
mod websocket;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use bot::Bot;
use multiplayer::Participant;
use player::Player;
use run::Sending;
use timed_player::TimedPlayer;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
pub struct Plan {
    /// The server's port on 127.0.0.1; games go to several in turn
    #[arg(long, required = true)]
    port: Vec<u16>,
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
    /// More parameters for each game, such as key=KEY
    #[arg(long)]
    query: Option<String>,
    #[command(flatten)]
    broker: Option<broker::Broker>,
    #[command(flatten)]
    short_games: Option<short_games::ShortGames>,
    #[command(subcommand)]
    workload: Workload,
}

#[derive(Subcommand)]
enum Workload {
    /// Keys at a steady rate whatever the server does, with gravity
    Players(Pace),
    /// Players on the page: five stamped keys in one frame a second
    TimedPlayers,
    /// Players, two to a room
    Matches(Pace),
    /// One player, whom all the other sockets watch
    Watchers(Pace),
    /// Players, after some sockets that sit idle against the hard bot
    BesideBots {
        #[command(flatten)]
        pace: Pace,
        matches: usize,
    },
    /// Players of one party at 5 keys a second, after some sockets that watch its lobby
    Party { code: String, lobbies: usize },
    /// Sockets that only read, each against the hard bot under SRS
    BotMatches,
    /// Each key as soon as the last is answered
    Saturate,
    /// A whole placement in one write, as soon as the last has locked
    Bots,
}

#[derive(Args, Clone, Copy)]
struct Pace {
    /// Keys a second in each game
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    rate: u32,
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give 0 to 600 seconds".into())
}

pub fn main() -> ExitCode {
    let plan = Plan::parse();
    let report = match plan.workload {
        Workload::Players(Pace { rate }) => run::measure(&plan, Sending::Steady(rate), |_| Player::default()),
        Workload::TimedPlayers => run::measure(&plan, Sending::Steady(1), |_| TimedPlayer::default()),
        Workload::Matches(Pace { rate }) => {
            run::measure(&plan, Sending::Steady(rate), Participant::in_matches(plan.games))
        }
        Workload::Watchers(Pace { rate }) => {
            run::measure(&plan, Sending::Steady(rate), Participant::watching_one_game())
        }
        Workload::BesideBots { pace, matches } => {
            run::measure(&plan, Sending::Steady(pace.rate), Participant::beside_bots(matches))
        }
        Workload::Party { ref code, lobbies } => {
            run::measure(&plan, Sending::Steady(5), party::Guest::of(code, lobbies))
        }
        Workload::BotMatches => run::measure(&plan, Sending::Nothing, |_| Participant::idle("/ws?bot=hard&rules=srs")),
        Workload::Saturate => run::measure(&plan, Sending::ClosedLoop, Bot::key_by_key()),
        Workload::Bots => run::measure(&plan, Sending::ClosedLoop, Bot::placing()),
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
