//! `tetris check`: plays games on anyone's MP10 server, and compares each message with our engine.

mod area;
mod beat;
mod blame;
mod case;
mod confirm;
mod coverage;
mod detours;
mod difference;
mod findings;
mod game;
mod link;
mod marking;
mod message;
mod picture;
mod plan;
mod player;
mod probe;
mod record;
mod report;
mod rule;
mod search;
mod server;
mod session;
mod step;
mod style;
mod surplus;
mod text;
mod timing;
mod tracker;

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::progress;
use crate::rules::Dice;
pub use area::{Area, Points};
use beat::{BEAT, in_time};
use case::Case;
pub use difference::Difference;
use difference::Stop;
use game::Game;
pub use marking::{AreaScore, MOST_PIECES, Marks, mark, mark_within};
use player::{PLAYERS, crowd};
pub use report::Report;
pub use rule::Rule;
pub use server::{Server, Socket};
use session::Session;
use style::Style;
use timing::Trial;
use tracker::Tracker;

const FIRST_CROWD: Duration = Duration::from_secs(5);
/// A run that has reached every case still plays this many, for faults that no case foresees.
const FEWEST_PIECES: u64 = 2000;

/// An error says why the first game could not be opened.
pub async fn run(server: impl Server + 'static, length: Duration) -> Result<Report, String> {
    let start = Instant::now();
    let session = Session::connect(Box::new(server), length).await?;
    let difference = tokio::select! {
        biased;
        difference = find_difference(&session, start + length) => difference,
        () = show_progress_until_done(&session, start, length) => None,
    };
    Ok(Report::new(&session, start.elapsed(), difference))
}

async fn find_difference(session: &Session, end: Instant) -> Option<Box<Difference>> {
    match play(session, end).await {
        Err(Stop::Different(suspect)) => confirm::confirm(session, suspect, end).await,
        Err(Stop::TimeUp) => None,
        Ok(()) => {
            let cause = session.refusal.borrow().clone().filter(|_| session.lacks(Case::TwoGames))?;
            Some(Difference::new(
                Rule::Connection,
                format!("No second game could be played beside the first: {cause}."),
            ))
        }
    }
}

/// Simple situations come first, so that a fault is shown in the simplest one that has it.
async fn play(session: &Session, end: Instant) -> Result<(), Stop> {
    let within = |most: Duration, share: f64| Instant::now() + most.min((end - Instant::now()).mul_f64(share));
    let mut game = Game::start(session, end).await?;
    game.link.end = within(Duration::from_secs(1), 0.25);
    in_time(player::play_game(&mut game, &Style::Messy, &mut Dice::new(0)).await)?;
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
    crowd(session, PLAYERS, end).await
}

async fn show_progress_until_done(session: &Session, start: Instant, length: Duration) {
    let bar = progress::bar(length.as_secs_f64().ceil() as u64, "seconds");
    loop {
        sleep(Duration::from_millis(200)).await;
        let (coverage, pieces) = (session.coverage.borrow(), session.pieces.get());
        let (missing, total) = (coverage.missing().len(), coverage.total());
        bar.set_position(start.elapsed().as_secs());
        bar.set_message(format!("{} of {total} cases, {pieces} pieces", total - missing));
        if missing == 0 && pieces >= FEWEST_PIECES && !session.confirming.get() {
            return;
        }
    }
}
