//! `tetris bot`: plays one game over a socket, with a built-in bot or one that speaks the Tetris Bot Protocol.

mod game;
mod tbp;

use std::time::Duration;

use indicatif::ProgressBar;
use tokio::time::{Instant, sleep_until};

use super::program::{Environment, Output, Words};
use super::progress;
use super::socket::{Address, CannotConnect};
use crate::bots::{Bot, Level, Place};
use crate::engine::{Pace, Pieces, Setup};
use crate::protocol::{Client, NewGame, Wanted};
use crate::rules::srs::LOCK_DELAY;
use crate::rules::{Move, Ruleset};
use game::{RemoteGame, Stop};
use tbp::TbpBot;

/// Covers the way of a key to the server and back.
const LINK_MARGIN: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    BuiltIn(Level),
    Tbp(Words),
}

pub struct Options {
    pub bot: Choice,
    /// The time that it takes over each piece.
    pub period: Duration,
    /// It leaves after this many.
    pub pieces: Option<u64>,
    /// For a TBP bot.
    pub environment: Environment,
    /// Takes a TBP bot's stderr.
    pub output: Option<Output>,
    pub shows_progress: bool,
}

pub struct Played {
    pub last_message: String,
    pub pieces: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    CannotConnect(#[from] CannotConnect),
    #[error("a TBP bot needs a game with rules=srs")]
    NeedsSrs,
    #[error("a bot cannot play with timed=on")]
    Timed,
    #[error("the game was cut short: {0}")]
    Server(String),
    #[error("the bot {0}")]
    Bot(String),
}

/// What the address says of its game. A party's says nothing.
struct Known {
    is_classic: bool,
    gravity: bool,
    deals_bags: bool,
    seed: Option<u64>,
    pace: Option<Pace>,
}

impl Known {
    fn of(address: &Address) -> Result<Known, Failure> {
        let party = Known { is_classic: false, gravity: true, deals_bags: true, seed: None, pace: None };
        Ok(match address.game() {
            None => party,
            Some(NewGame { client: Client::Timed { .. }, .. }) => return Err(Failure::Timed),
            Some(NewGame { wanted: Wanted::Versus(_, terms), .. }) => {
                Known { is_classic: terms.ruleset == Ruleset::Classic, seed: terms.seed, pace: terms.pace, ..party }
            }
            Some(NewGame {
                wanted: Wanted::Solo { setup: Setup { rules, pieces, gravity, .. }, pace, .. }, ..
            }) => Known {
                is_classic: rules == crate::engine::Rules::Classic,
                gravity,
                deals_bags: !matches!(pieces, Some(Pieces::List(_))),
                seed: if let Some(Pieces::Seed(seed)) = pieces { Some(seed) } else { None },
                pace,
            },
        })
    }
}

enum Chooser {
    BuiltIn(Bot),
    Tbp(Box<TbpBot>),
}

pub async fn play(address: &Address, options: &Options) -> Result<Played, Failure> {
    let known = Known::of(address)?;
    let period = options.period.max(Duration::from_millis(known.pace.map_or(0, Pace::gap)));
    let mut chooser = match &options.bot {
        Choice::BuiltIn(level) => Chooser::BuiltIn(Bot::new(*level, known.seed.unwrap_or_else(rand::random))),
        Choice::Tbp(_) if known.is_classic => return Err(Failure::NeedsSrs),
        Choice::Tbp(command) => {
            let bot = TbpBot::start(command, options, known.deals_bags, period);
            Chooser::Tbp(Box::new(bot.await.map_err(Failure::Bot)?))
        }
    };
    let mut game = RemoteGame::new(address.connect().await?, options.pieces);
    let bar = if options.shows_progress { progress::counter("pieces") } else { ProgressBar::hidden() };
    let stop = loop {
        bar.set_position(game.pilot.locks);
        let needs_plan = game.pilot.keys().next().is_none();
        let step = if needs_plan {
            think(&mut game, &mut chooser).await
        } else {
            steer(&mut game, period, known.gravity).await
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

async fn think(game: &mut RemoteGame, chooser: &mut Chooser) -> Result<(), Stop> {
    let Some(position) = game.pilot.position() else { return game.read().await };
    let plan = match chooser {
        Chooser::BuiltIn(bot) => bot.choose(position),
        Chooser::Tbp(_) if matches!(position.live, Place::Classic(_)) => return Err(Failure::NeedsSrs.into()),
        Chooser::Tbp(bot) => {
            let (position, locks, hurry) = (position.clone(), game.pilot.locks, game.pilot.must_hurry());
            game.read_during(bot.ask(&position, locks, hurry)).await?.map_err(Failure::Bot)?;
            // Gravity has gone on meanwhile, and may even have locked the piece.
            let Some(now) = game.pilot.position().filter(|_| game.pilot.locks == locks) else { return Ok(()) };
            bot.choose(now).await.map_err(Failure::Bot)?
        }
    };
    game.pilot.follow(plan);
    if game.pilot.keys().next().is_none() { game.read().await } else { Ok(()) }
}

/// Sends the keys that are due in one write, or waits for that time or for news.
async fn steer(game: &mut RemoteGame, period: Duration, gravity: bool) -> Result<(), Stop> {
    let keys: Vec<_> = game.pilot.keys().collect();
    let ends_at = game.pilot.turn_started + period;
    let is_classic = game.pilot.position().is_some_and(|position| matches!(position.live, Place::Classic(_)));
    let before = |stops: &[Move]| keys.iter().take_while(|key| !stops.contains(key)).count();
    let (count, due) = match keys[0] {
        _ if !gravity && ends_at <= Instant::now() => (keys.len(), ends_at),
        Move::Drop if gravity => (1, game.pilot.drop_at(period, LINK_MARGIN)),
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
        () = sleep_until(due) => Ok(()),
    }
}
