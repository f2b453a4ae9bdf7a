//! `check --all`: the order of a run that goes on after each difference. Simple trials come first, so that the players
//! know what to steer round, and so that each fault is seen in a short game.

mod faults;
mod marks;
mod trials;

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep, sleep_until};

use super::area::Points;
use super::beat::{self, Reading, in_time};
use super::case::Case;
use super::difference::{Stop, Symptom};
use super::player::{self, PLAYERS};
use super::server::Server;
use super::session::Session;
pub use marks::{AreaScore, Marks};

/// When the players stop if the clock has yet to be measured, and when they stop at the latest.
const PLAY_BEFORE_CLOCK: Duration = Duration::from_millis(15_500);
const PLAY: Duration = Duration::from_secs(20);
const CLOCK: Duration = Duration::from_secs(5);
/// For a server that runs one game at a time, so that the clock's trials take turns.
const CLOCK_ALONE: Duration = Duration::from_millis(9900);
const SHORTENING: Duration = Duration::from_secs(1);
/// Once the rare cases of locks are reached, the run ends when this many pieces bring no new case.
const IDLE_PIECES: u64 = 100;
pub const MOST_PIECES: u64 = 3500;

/// Takes at most 22 s. An error says why the first game could not be opened.
pub async fn mark(server: impl Server + 'static, points: &Points) -> Result<Marks, String> {
    mark_within(server, points, MOST_PIECES).await
}

/// As [`mark`], but the players stop at `most_pieces`.
pub async fn mark_within(server: impl Server + 'static, points: &Points, most_pieces: u64) -> Result<Marks, String> {
    let start = Instant::now();
    let session = Session::connect(Box::new(server), PLAY / 2).await?.going_on();
    let mut clock = Reading::default();
    let refused = matches!(survey(&session, start, most_pieces, &mut clock).await, Err(Stop::Different(_)));
    let died = refused || session.last_heard.get().elapsed() > session.patience();
    Ok(Marks::new(&session, &clock, died, points, start.elapsed()))
}

async fn survey(session: &Session, start: Instant, most_pieces: u64, clock: &mut Reading) -> Result<(), Stop> {
    let within = |most: Duration| (Instant::now() + most).min(start + PLAY);
    session.confirming.set(true);
    trials::two_games(session, within(Duration::from_secs(5))).await?;
    trials::first_keys(session, within(Duration::from_secs(3))).await?;
    if session.one_game.get() {
        // Before the players, since a board that all games share is soon full.
        read_clock(session, within(CLOCK_ALONE), clock).await?;
    }
    trials::drill(session, within(Duration::from_secs(3))).await?;
    trials::keys_together(session, within(Duration::from_secs(1))).await?;
    session.confirming.set(!session.findings.borrow().all.is_empty());

    if session.one_game.get() {
        play(session, 1, most_pieces, start + PLAY).await?;
    } else {
        // Beside the players, a clock can be found right. To be found wrong, it is measured again without them.
        let is_right = Cell::new(false);
        let reading = async {
            *clock = beat::read(session, within(CLOCK).min(start + PLAY_BEFORE_CLOCK)).await?;
            is_right.set(clock.all_right);
            Ok(())
        };
        let clock_is_due = async {
            sleep_until(start + PLAY_BEFORE_CLOCK).await;
            if is_right.get() {
                sleep_until(start + PLAY).await;
            }
        };
        let playing = async {
            tokio::select! {
                biased;
                result = play(session, 2 * PLAYERS, most_pieces, start + PLAY) => result,
                () = clock_is_due => Ok(()),
            }
        };
        tokio::try_join!(biased; reading, playing)?;
    }
    session.confirming.set(true);
    trials::shorten(session, Instant::now() + SHORTENING).await?;
    if !clock.all_right && !session.one_game.get() {
        read_clock(session, Instant::now() + CLOCK, clock).await?;
    }
    Ok(())
}

/// A wrong beat counts if the machine was calm, or if the `last` reading had it too.
async fn read_clock(session: &Session, end: Instant, last: &mut Reading) -> Result<(), Stop> {
    let mut reading = beat::read(session, end).await?;
    for wrong in std::mem::take(&mut reading.wrong) {
        let Symptom::Beat(trial) = wrong.symptom else { continue };
        let twice = last.wrong.iter().any(|earlier| earlier.symptom == wrong.symptom);
        if session.lacks(Case::Beat(trial)) && (reading.calm || twice) {
            session.note_passed(Box::new(wrong));
        }
    }
    reading.ran |= last.ran;
    *last = reading;
    Ok(())
}

async fn play(session: &Session, players: usize, most_pieces: u64, end: Instant) -> Result<(), Stop> {
    let players = try_join_all((0..players).map(async |number| in_time(player::play(session, number, end).await)));
    tokio::select! {
        biased;
        result = players => result.map(drop),
        () = enough(session, most_pieces) => Ok(()),
    }
}

/// Waits until further pieces would hardly show anything new.
async fn enough(session: &Session, most_pieces: u64) {
    let (mut fewest, mut pieces_then) = (usize::MAX, 0);
    loop {
        sleep(Duration::from_millis(100)).await;
        let (coverage, pieces) = (session.coverage.borrow(), session.pieces.get());
        let missing = || coverage.missing().iter().filter(|case| !matches!(case, Case::Beat(_) | Case::TwoGames));
        if missing().count() < fewest {
            (fewest, pieces_then) = (missing().count(), pieces);
        }
        if fewest == 0 || !coverage.lacks_rare_cases() && pieces >= pieces_then + IDLE_PIECES || pieces >= most_pieces {
            return;
        }
    }
}
