//! `tetris bot`: plays one game over a socket, with a built-in bot or one that speaks the Tetris Bot Protocol.

mod game;
mod tbp;

use std::process::Stdio;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use tokio::time::sleep_until;

use super::failure::Failure;
use super::program::{Environment, Output, Program, Words};
use super::socket::Address;
use crate::bots::{Bot, Level, Placement};
use crate::engine::{Pace, Pieces, Setup};
use crate::protocol::{Client, NewGame, Wanted};
use crate::rules::srs::LOCK_DELAY;
use crate::rules::{Move, Ruleset};
use game::{Played, RemoteGame, Stop};
use tbp::TbpBot;

/// Covers the way of a key to the server and back.
const LINK_MARGIN: Duration = Duration::from_millis(150);
const NEEDS_SRS: &str = "a TBP bot needs a game with rules=srs";

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    BuiltIn(Level),
    Tbp(Words),
}

pub struct Options<'a> {
    pub bot: &'a Choice,
    /// The time that it takes over each piece.
    pub period: Duration,
    /// The time played that each piece takes, if the game is on the clock of turns.
    pub turn: Option<Duration>,
    /// How long a TBP bot may take to answer, if the game has a limit of its own.
    pub think: Option<Duration>,
    /// It leaves after this many.
    pub pieces: Option<u64>,
    /// For a TBP bot.
    pub environment: &'a Environment,
    /// Takes a TBP bot's stderr.
    pub output: Option<&'a Output>,
}

/// `cause` completes "the bot …".
pub fn fault(cause: String) -> Failure {
    Failure::new(1, format!("the bot {cause}"))
}

/// What the address says of its game. A party's says nothing, and may be modern.
fn setup_and_pace(address: &Address) -> Result<(Setup<Option<Pieces>>, Option<Pace>), Failure> {
    match address.game() {
        None => Ok((Setup::new(Ruleset::Srs, None), None)),
        Some(NewGame { client: Client::Timed { .. }, .. }) => Err("a bot cannot play with timed=on".into()),
        Some(NewGame { wanted: Wanted::Solo { setup, pace, .. }, .. }) => Ok((setup, pace)),
        Some(NewGame { wanted: Wanted::Versus(_, terms), .. }) => {
            Ok((Setup::new(terms.ruleset, terms.seed.map(Pieces::Seed)), terms.pace))
        }
    }
}

enum Chooser {
    BuiltIn(Bot),
    Tbp(Box<TbpBot>),
}

/// `bar` counts the pieces.
pub async fn play(address: &Address, options: Options<'_>, bar: ProgressBar) -> Result<Played, Failure> {
    let (setup, pace) = setup_and_pace(address)?;
    let seed = if let Some(Pieces::Seed(seed)) = setup.pieces { seed } else { rand::random() };
    let period = options.period.max(Duration::from_millis(pace.map_or(0, Pace::gap)));
    let mut chooser = match options.bot {
        Choice::BuiltIn(level) => Chooser::BuiltIn(Bot::new(*level, seed)),
        Choice::Tbp(_) if setup.ruleset() == Ruleset::Classic => return Err(NEEDS_SRS.into()),
        Choice::Tbp(command) => {
            let deals_bags = !matches!(setup.pieces, Some(Pieces::List(_)));
            let program =
                Program::start(command, options.environment, Stdio::piped(), options.output).map_err(fault)?;
            Chooser::Tbp(Box::new(TbpBot::start(program, deals_bags, period, options.think).await.map_err(fault)?))
        }
    };
    let mut game = RemoteGame::new(address.connect().await?, options.pieces, options.turn.unwrap_or(period));
    let stop = loop {
        bar.set_position(game.pilot.locks);
        let needs_plan = game.pilot.keys().next().is_none();
        let step = if needs_plan {
            think(&mut game, &mut chooser, setup.gravity).await
        } else {
            steer(&mut game, period, setup.gravity).await
        };
        if let Err(stop) = step {
            break stop;
        }
    };
    let played = game.leave().await;
    if let Chooser::Tbp(bot) = chooser {
        bot.quit().await;
    }
    if let Stop::Failed(failure) = stop { Err(failure) } else { Ok(played) }
}

async fn think(game: &mut RemoteGame, chooser: &mut Chooser, gravity: bool) -> Result<(), Stop> {
    let Some(position) = game.pilot.position() else { return game.read().await };
    let plan = match chooser {
        Chooser::BuiltIn(bot) => bot.choose(position),
        Chooser::Tbp(_) if matches!(position.live, Placement::Classic(_)) => {
            return Err(Stop::Failed(NEEDS_SRS.into()));
        }
        Chooser::Tbp(bot) => {
            let (position, locks, hurry) = (position.clone(), game.pilot.locks, gravity && game.pilot.must_hurry());
            game.read_during(bot.ask(&position, locks, hurry)).await?.map_err(fault)?;
            // Gravity has gone on meanwhile, and may even have locked the piece.
            let Some(now) = game.pilot.position().filter(|_| game.pilot.locks == locks) else { return Ok(()) };
            bot.choose(now).await.map_err(fault)?
        }
    };
    game.pilot.follow(plan);
    if game.pilot.keys().next().is_none() { game.read().await } else { Ok(()) }
}

/// Sends the keys that are due in one write, or waits for that time or for news.
async fn steer(game: &mut RemoteGame, period: Duration, gravity: bool) -> Result<(), Stop> {
    let keys: Vec<_> = game.pilot.keys().collect();
    let ends_at = game.pilot.turn_started + period;
    let is_classic = game.pilot.position().is_some_and(|position| matches!(position.live, Placement::Classic(_)));
    let before = |stops: &[Move]| keys.iter().take_while(|key| !stops.contains(key)).count();
    let (count, due) = match keys[0] {
        _ if !gravity && ends_at <= Instant::now() => (keys.len(), ends_at),
        Move::Drop if gravity => (1, game.pilot.drop_at(Instant::now(), period, LINK_MARGIN)),
        Move::Drop => (1, ends_at),
        // Once it is down, the piece would lock by itself before its time.
        Move::Down => {
            let due =
                game.pilot.turn_started + (period + LINK_MARGIN).saturating_sub(Duration::from_millis(LOCK_DELAY));
            // Under classic rules a tick would make the last `down` of a run lock the piece.
            let run = keys.iter().take_while(|&&key| key == Move::Down).count();
            (if is_classic { (run - 1).max(1) } else { before(&[Move::Drop]) }, due)
        }
        _ if game.pilot.must_hurry() => (before(&[Move::Drop]), game.pilot.turn_started),
        _ => (before(&[Move::Down, Move::Drop]), game.pilot.turn_started),
    };
    if due <= Instant::now() {
        return game.press(&keys[..count]).await;
    }
    tokio::select! {
        biased;
        news = game.read() => news,
        () = sleep_until(due.into()) => Ok(()),
    }
}
