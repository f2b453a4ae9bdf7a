//! `tetris tournament`, and its own server.

mod flags;

use std::error::Error;
use std::io::{self, Write};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::FusedFuture;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::flags::{MAX_CONNECTIONS, MAX_RATE};
use super::serve::{listen, local_address};
use super::signals::Signals;
use super::{logging, process};
use crate::game::results::Results;
use crate::lobby::{self, Lobby};
use crate::server::{self, App, Scoreboard, Settings};
use crate::store::{Keep, Store, Writer};
use crate::tools::failure::Failure;
use crate::tools::program::Environment;
use crate::tools::tournament::{self, Director, Format, Options, Venue, entrant};
pub use flags::Tournament;
use flags::{Clock, check};

/// The page asks for the standings once a second.
const LAST_LOOK: Duration = Duration::from_millis(1500);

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
    let (page, scoreboard) = (format!("http://{}/watch?tournament", venue.local), venue.scoreboard.clone());
    let options = Options { system: flags.system(), flags: flags.deciding(), resume: flags.resume, stay: flags.stay };
    let tournament = tournament::Tournament {
        entrants,
        format: if flags.solo {
            Format::Solo { pieces: flags.pieces(), mode: flags.mode }
        } else {
            Format::RoundRobin { pace: flags.pace }
        },
        ruleset: flags.rules,
        terms: flags.terms,
        seeds: (0..flags.games() as u64).map(|game| flags.seed.wrapping_add(game)).collect(),
        turns: flags.turns(),
        time_limit: flags.time_limit(),
        jobs,
        out: flags.out,
        environment: Environment::new(&flags.env),
        venue,
    };
    let mut director = playing.block_on(Director::prepare(tournament, options))?;
    let _ = if flags.json {
        writeln!(io::stderr(), "watch it at {page}")
    } else {
        writeln!(io::stdout(), "watch it at {page}\n")
    };
    if flags.resume {
        let _ = writeln!(io::stderr(), "games kept from earlier runs: {}", director.games_played());
    }
    let server = std::thread::spawn(move || serving.block_on(server));
    let mut signal = pin!(signals.next().fuse());
    let (report, end) = playing.block_on(director.run(flags.json, signal.as_mut()));
    let _ = writeln!(io::stdout(), "{report}");
    if flags.stay && !signal.is_terminated() {
        let _ = writeln!(io::stderr(), "the page stays at {page} until Ctrl+C");
        playing.block_on(signal);
    } else if scoreboard.has_readers.load(Ordering::Relaxed) {
        std::thread::sleep(LAST_LOOK);
    }
    // A course bot's server may never answer, and must not hold up the exit.
    playing.shutdown_background();
    stop.cancel();
    let _ = server.join();
    end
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
        max_rate: if flags.solo || flags.clock == Clock::Turns { 0 } else { MAX_RATE },
        max_connections: MAX_CONNECTIONS.get(),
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
