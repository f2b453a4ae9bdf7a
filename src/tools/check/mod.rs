//! `tetris check`: plays games on anyone's MP10 server, and compares each message with our engine.

mod beat;
mod blame;
mod case;
mod coverage;
mod difference;
mod game;
mod link;
mod message;
mod picture;
mod plan;
mod player;
mod probe;
mod replay;
mod report;
mod rule;
mod search;
mod session;
mod step;
mod style;
mod text;
mod timing;
mod tracker;

use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep};

use super::progress;
use super::socket::{Address, CannotConnect};
use crate::rules::Dice;
use beat::in_time;
use case::Case;
use difference::Difference;
use game::{Game, Stop};
pub use report::Report;
use rule::Rule;
use session::Session;
use style::Style;
use timing::Trial;
use tracker::Tracker;

const PLAYERS: usize = 12;
const FIRST_CROWD: Duration = Duration::from_secs(5);
const BEAT: Duration = Duration::from_millis(7500);
/// A run that has reached every case still plays this many, for faults that no case foresees.
const FEWEST_PIECES: u64 = 2000;

pub async fn run(address: &Address, length: Duration) -> Result<Report, CannotConnect> {
    let start = Instant::now();
    let session = Session::connect(address, length).await?;
    let outcome = tokio::select! {
        outcome = play(&session, start + length) => outcome,
        () = show_progress_until_done(&session, start, length) => Ok(()),
    };
    let difference = match outcome {
        Err(Stop::Different(difference)) => Some(difference),
        Ok(()) | Err(Stop::TimeUp) => None,
    };
    Ok(Report::new(&session, start.elapsed(), difference))
}

/// Simple situations come first, so that a fault is shown in the simplest one that has it.
async fn play(session: &Session, end: Instant) -> Result<(), Stop> {
    let within = |most: Duration, share: f64| Instant::now() + most.min((end - Instant::now()).mul_f64(share));
    let mut game = Game::start(session, end).await?;
    game.link.end = within(Duration::from_secs(1), 0.25);
    in_time(player::play_game(&mut game, &Style::Messy, &mut Dice::new(rand::random())).await)?;
    // A server that has fallen silent is waited for here, where no other game can be the cause.
    game.link.end = end;
    game.follow_while(Tracker::awaits_reply).await?;
    drop(game);

    crowd(session, 1, within(Duration::from_millis(700), 0.1)).await?;
    crowd(session, PLAYERS, within(FIRST_CROWD, 0.5)).await?;
    if end - Instant::now() > BEAT / 2 {
        beat::measure(session, within(BEAT, 1.0)).await?;
    }
    // A noisy moment may have left the clock in doubt.
    while end - Instant::now() > 2 * BEAT && Trial::ALL.into_iter().any(|trial| session.lacks(Case::Beat(trial))) {
        crowd(session, PLAYERS, within(2 * BEAT, 1.0).min(end - BEAT)).await?;
        beat::measure(session, within(BEAT, 1.0)).await?;
    }
    crowd(session, PLAYERS, end).await?;
    match session.refusal.borrow().as_ref().filter(|_| session.lacks(Case::TwoGames)) {
        Some(cause) => {
            let detail = format!("No second game could be played beside the first: {cause}.");
            Err(Stop::Different(Difference::new(Rule::Connection, detail)))
        }
        None => Ok(()),
    }
}

async fn crowd(session: &Session, players: usize, end: Instant) -> Result<(), Stop> {
    let players = (0..players).map(async |number| in_time(player::play(session, number, end).await));
    let bystander = async { in_time(player::stand_by(session, end).await) };
    tokio::try_join!(bystander, try_join_all(players)).map(drop)
}

async fn show_progress_until_done(session: &Session, start: Instant, length: Duration) {
    let bar = progress::bar(length.as_secs_f64().ceil() as u64, "seconds");
    loop {
        sleep(Duration::from_millis(200)).await;
        let (coverage, pieces) = (session.coverage.borrow(), session.pieces.get());
        let (missing, total) = (coverage.missing().len(), coverage.total());
        bar.set_position(start.elapsed().as_secs());
        bar.set_message(format!("{} of {total} cases, {pieces} pieces", total - missing));
        if missing == 0 && pieces >= FEWEST_PIECES {
            return;
        }
    }
}
