//! The flags of `tetris tournament`, and its own server.

use std::error::Error;
use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::serve::{listen, local_address};
use super::signals::Signals;
use super::{flags, logging, process};
use crate::engine::Pace;
use crate::game::results::Results;
use crate::game::turns::TurnClock;
use crate::lobby::{self, Lobby};
use crate::protocol::query::{pace, ruleset};
use crate::rules::Ruleset;
use crate::server::{self, App, Scoreboard, Settings};
use crate::store::{Keep, Store, Writer};
use crate::tools::bot::Choice;
use crate::tools::failure::Failure;
use crate::tools::program::Environment;
use crate::tools::tournament::entrant::{self, Entrant, Kind};
use crate::tools::tournament::{self, Format, Venue};

const MAX_GAMES: usize = 100_000;
const DEFAULT_SECONDS: u64 = 180;
const DEFAULT_THINK_MS: u64 = 5000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Clock {
    /// With gravity and a countdown, as people play
    Real,
    /// Each piece takes 1 / --pace seconds of game time, however long the entrant thinks
    Turns,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  \
                        tetris tournament normal hard 'Ada=run:python3 ada.py {url}' Bob=http://localhost:41801 --out results\n  \
                        tetris tournament --solo --games 200 --rules srs expert 'Mine=run:./mine {url}'\n\n\
                        Exit status: 0 whoever wins, 1 if a file of --out could not be saved, or 2 if it cannot start.")]
pub struct Tournament {
    /// easy, normal, hard or expert; NAME=tbp:COMMAND; NAME=run:COMMAND with {url}; NAME=http://host:41801 for a course
    /// bot; or @FILE with one of those on each line
    #[arg(value_name = "ENTRANT", required = true)]
    entrants: Vec<String>,
    /// Matches for each pair, or with --solo games for each entrant
    #[arg(long, value_name = "N", default_value = "2")]
    games: NonZeroUsize,
    /// Games at a time [default: from 1 to 8 for each core, by the kinds of entrant and the clock]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=500))]
    jobs: Option<u16>,
    /// classic or srs
    #[arg(long, default_value = "classic", value_parser = rules)]
    rules: Ruleset,
    /// The first game's seed; each further one adds 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The most pieces a second in a match, from 1 to 20; built-in and TBP bots play at this pace
    #[arg(long, value_name = "N", default_value = "2", value_parser = pieces_a_second)]
    pace: Pace,
    /// Stop a game after this long on its clock; a match is then a draw [default: 180; no limit with --solo --clock turns]
    #[arg(long, value_name = "N", value_parser = flags::length)]
    seconds: Option<Duration>,
    /// The time that games run on; turns is as fast as the entrants, and gives the same games on every run
    #[arg(long, default_value = "real", ignore_case = true)]
    clock: Clock,
    /// With --clock turns, an entrant loses if it takes more real milliseconds than this over a piece [default: 5000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    think: Option<u64>,
    /// Let each entrant play alone, without gravity or a pace
    #[arg(long)]
    solo: bool,
    /// With --solo, stop a game after this many pieces
    #[arg(long, value_name = "N", default_value = "1000", requires = "solo")]
    pieces: NonZeroU64,
    /// Save each game's replay, standings.csv and each entrant's output in this folder, which holds no other tournament
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Give the entrants' programs this variable too, as NAME or NAME=VALUE; they get only PATH, HOME and a few more
    #[arg(long, value_name = "NAME")]
    env: Vec<String>,
    /// Print the report as JSON, and nothing else on stdout
    #[arg(long)]
    json: bool,
    /// Address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, env = "TETRIS_HOST", default_value = "127.0.0.1")]
    host: String,
    /// Port to listen on; 0 picks a free one
    #[arg(short, long, env = "TETRIS_PORT", default_value_t = 0)]
    port: u16,
    /// Keep the games in this SQLite file, or in PostgreSQL at postgres://user:password@host/name [default: in memory]
    // Not from TETRIS_DATABASE, which is meant for a server whose games are people's.
    #[arg(long, value_name = "PATH|URL")]
    database: Option<String>,
}

impl Tournament {
    fn turns(&self) -> Option<TurnClock> {
        let think = Duration::from_millis(self.think.unwrap_or(DEFAULT_THINK_MS));
        (self.clock == Clock::Turns).then_some(TurnClock { pace: self.pace, think })
    }

    fn time_limit(&self) -> Duration {
        // No turn takes more than a second, so these games have time for all their pieces.
        let seconds =
            if self.solo && self.clock == Clock::Turns { self.pieces.get().saturating_add(1) } else { DEFAULT_SECONDS };
        self.seconds.unwrap_or(Duration::from_secs(seconds))
    }
}

pub fn run(flags: Tournament) -> Result<(), Failure> {
    let _ = process::raise_file_limit();
    let log = logging::start();
    let end = hold(flags);
    logging::finish(log);
    end
}

fn hold(flags: Tournament) -> Result<(), Failure> {
    let entrants = entrant::read_all(&flags.entrants)?;
    let jobs = check(&flags, &entrants)?;
    // The server has threads of its own, so that no entrant's thinking delays a tick.
    let (serving, playing, stop) = (process::runtime()?, process::runtime()?, CancellationToken::new());
    let mut signals = playing.block_on(async { Signals::catch() })?;
    let (venue, server) = serving.block_on(open(&flags, stop.clone()))?;
    let page = format!("watch it at http://{}/watch?tournament", venue.local);
    let tournament = tournament::Tournament {
        entrants,
        format: if flags.solo {
            Format::Solo { pieces: flags.pieces.get() }
        } else {
            Format::RoundRobin { pace: flags.pace }
        },
        ruleset: flags.rules,
        seeds: (0..flags.games.get() as u64).map(|game| flags.seed.wrapping_add(game)).collect(),
        turns: flags.turns(),
        time_limit: flags.time_limit(),
        jobs,
        out: flags.out,
        environment: Environment::new(&flags.env),
        venue,
    };
    playing.block_on(tournament.prepare())?;
    let _ = if flags.json { writeln!(io::stderr(), "{page}") } else { writeln!(io::stdout(), "{page}\n") };
    let server = std::thread::spawn(move || serving.block_on(server));
    let (report, end) = playing.block_on(Arc::new(tournament).run(flags.json, signals.next()));
    // A course bot's server may never answer, and must not hold up the exit.
    playing.shutdown_background();
    stop.cancel();
    let _ = server.join();
    let _ = writeln!(io::stdout(), "{report}");
    end
}

/// Returns how many games to play at a time.
fn check(flags: &Tournament, entrants: &[Entrant]) -> Result<usize, String> {
    let has_tbp = entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Bot(Choice::Tbp(_))));
    let groups = if flags.solo { entrants.len() } else { entrants.len() * entrants.len().saturating_sub(1) / 2 };
    if groups == 0 {
        return Err("a tournament needs two entrants, or one and --solo".into());
    }
    if groups.saturating_mul(flags.games.get()) > MAX_GAMES {
        return Err(format!("a tournament has at most {MAX_GAMES} games; lower --games"));
    }
    if has_tbp && flags.rules != Ruleset::Srs {
        return Err("a TBP bot needs --rules srs".into());
    }
    let by_turns = flags.clock == Clock::Turns;
    if flags.think.is_some() && !by_turns {
        return Err("--think needs --clock turns".into());
    }
    let has_program = entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Program(_)));
    let has_course_bot = entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Course(_)));
    // A TBP bot thinks without a pause, and a crowd would use up a program's --think. An unpaced game waits only for
    // replies. A paced one mostly waits, and so does a course bot.
    let for_each_core = if has_tbp || by_turns && has_program {
        1
    } else if flags.solo || by_turns && !has_course_bot {
        4
    } else {
        8
    };
    Ok(flags.jobs.map_or(for_each_core * std::thread::available_parallelism().map_or(1, usize::from), usize::from))
}

/// Starts the server, which runs until `stop`.
async fn open(flags: &Tournament, stop: CancellationToken) -> Result<(Venue, JoinHandle<()>), Box<dyn Error>> {
    let location = flags.database.as_deref().unwrap_or_default().parse()?;
    let listener = listen(&flags.host, flags.port).await?;
    let (store, address) = (Store::open(location).await?, listener.local_addr()?);
    let (results, ended_games) = Results::new(format!("http://{}", local_address(address)));
    // The database may be a server's, whose own --keep decides what stays.
    let writer = Writer::start(store.clone(), ended_games, Keep::All);
    let (lobby, scoreboard) = (Lobby::new(lobby::Options::default(), results), Arc::<Scoreboard>::default());
    let settings = Settings {
        static_dir: None,
        max_rate: if flags.solo || flags.clock == Clock::Turns { 0 } else { flags::MAX_RATE },
        max_connections: flags::MAX_CONNECTIONS.get(),
        max_per_address: None,
        allowed_origins: Vec::new(),
        trusted_proxies: Vec::new(),
        closed: false,
        scoreboard: Some(scoreboard.clone()),
    };
    let venue = Venue { lobby: lobby.clone(), scoreboard, listener: address, local: local_address(address) };
    let server = async move {
        let stopping = async {
            stop.cancelled().await;
            lobby.runner.results.stop();
        };
        server::run(listener, App::new(settings, lobby.clone(), store, None), stopping).await;
        lobby.rejoins.end_all();
        writer.finish(&lobby.runner.results).await;
    };
    Ok((venue, tokio::spawn(server)))
}

fn rules(text: &str) -> Result<Ruleset, &'static str> {
    ruleset(&text.trim().to_ascii_lowercase()).map_err(|_| "it takes classic or srs")
}

fn pieces_a_second(text: &str) -> Result<Pace, &'static str> {
    pace(text.trim()).map_err(|_| "it takes a whole number from 1 to 20")
}
