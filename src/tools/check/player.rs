//! Plays games that steer towards the missing cases.

use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep};

use super::beat::in_time;
use super::case::Case;
use super::difference::{Difference, Stop};
use super::game::Game;
use super::link::Received;
use super::message::Message;
use super::plan::Plan;
use super::rule::Rule;
use super::session::Session;
use super::step::{Cause, STEERING};
use super::style::Style;
use crate::rules::classic::TICK;
use crate::rules::{Dice, Move};

pub const PLAYERS: usize = 12;
/// The least time that a game takes for a piece. It leaves a slow server, and this machine, time for other work.
const PACE: Duration = Duration::from_millis(100);
const MOST_PIECES_BETWEEN_TICKS: u32 = 35;
/// Two ticks, and a little more.
const SILENCE: Duration = Duration::from_millis(2 * TICK + 200);

/// Plays this many games at a time until `end`, beside one that gets no keys.
pub async fn crowd(session: &Session, players: usize, end: Instant) -> Result<(), Stop> {
    let players = (0..players).map(async |number| in_time(play(session, number, end).await));
    let bystander = async { in_time(stand_by(session, end).await) };
    tokio::try_join!(bystander, try_join_all(players)).map(drop)
}

/// Plays one game after another until `end`. Players with different numbers have different aims.
async fn play(session: &Session, number: usize, end: Instant) -> Result<(), Stop> {
    let mut dice = Dice::new(session.games.get() * PLAYERS as u64 + number as u64);
    // Spreads the players' batches over the time of one piece.
    sleep((PACE * number as u32 / 7).min(end - Instant::now())).await;
    loop {
        let style = choose_style(session, number, &mut dice);
        play_game(&mut Game::start(session, end).await?, &style, &mut dice).await?;
    }
}

/// Sends no key, so whatever comes must be this game's own ticks.
async fn stand_by(session: &Session, end: Instant) -> Result<(), Stop> {
    loop {
        Game::start(session, end).await?.follow_while(|_| true).await?;
    }
}

fn choose_style(session: &Session, number: usize, dice: &mut Dice) -> Style {
    let coverage = session.coverage.borrow();
    let needs_well = |case: &Case| if let Case::Clear(rows @ 0b101..) = *case { Some(rows) } else { None };
    let wells: Vec<u8> = coverage.missing().iter().filter_map(needs_well).collect();
    let needs_tower = session.lacks(Case::ClearWithTopRowFilled) || session.lacks(Case::SavedByClear);
    match (number, number % 3) {
        (1, _) => Style::Tidy,
        (_, 0) => Style::Messy,
        _ if !wells.is_empty() && (!needs_tower || number % 6 != 5) => Style::well(wells[dice.roll(wells.len())], dice),
        _ if needs_tower && number % 3 == 2 => Style::Tower,
        _ if dice.roll(3) == 0 => Style::well(dice.roll(16) as u8 | 0b101, dice),
        _ => Style::Messy,
    }
}

pub async fn play_game(game: &mut Game<'_>, style: &Style, dice: &mut Dice) -> Result<(), Stop> {
    while !game.is_over() {
        let (start, engine) = (Instant::now(), &game.tracker.engine);
        let locks = engine.locks();
        if style.is_spent(locks, engine.view().lines) {
            return Ok(());
        }
        let plan = Plan::new(engine, style, game.link.session.coverage.borrow().missing(), dice);
        game.play(&plan.keys).await?;
        if plan.awaits_tick {
            await_lock(game, locks + u64::from(plan.pieces)).await?;
        }
        game.follow_until(start + PACE * plan.pieces).await?;
        check_clock_runs(game)?;
    }
    check_silence(game).await
}

async fn await_lock(game: &mut Game<'_>, locks: u64) -> Result<(), Stop> {
    game.follow_while(|tracker| tracker.engine.locks() < locks).await?;
    if !game.is_over() {
        // Until another key is answered, the lock could also be the late reply to a `down`.
        game.play(&[Move::Left, Move::Right]).await?;
    }
    Ok(())
}

/// Counts pieces and not time, so that a stall of both machines accuses nobody.
fn check_clock_runs(game: &Game<'_>) -> Result<(), Stop> {
    let since_tick = game.tracker.history.iter().rev().take_while(|entry| entry.step.cause != Cause::Tick);
    let pieces = since_tick.filter(|entry| entry.step.locks()).count() as u32;
    if pieces < MOST_PIECES_BETWEEN_TICKS {
        return Ok(());
    }
    let seconds = (PACE * (pieces - 2)).as_secs();
    let detail = format!("No tick came while keys placed {pieces} pieces, which took over {seconds} s.");
    Err(game.fail(Difference::new(Rule::ClockKeys, detail).by_waiting()))
}

/// Presses every key after the end, and listens for two ticks' time. Closing the socket is no fault.
async fn check_silence(game: &mut Game<'_>) -> Result<(), Stop> {
    let session = game.link.session;
    let case = game.tracker.history.last().map(|last| Case::SilenceAfter(last.step.cause));
    let Some(case) = case.filter(|&case| session.lacks(case)) else { return Ok(()) };
    game.link.send(&[&STEERING[..], &[Move::Down, Move::Drop]].concat()).await;
    let until = Instant::now() + SILENCE + session.round_trip();
    if let Received::Text(text) = game.link.receive(until, &mut Duration::default()).await? {
        let detail = "After game over, each of the six keys was sent once, and another message came.";
        let difference = Difference::new(Rule::AfterEnd, detail).receiving(&text);
        return Err(match Message::parse(&text) {
            Ok(message) => game.link.fail(difference.unasked(&game.tracker, game.tracker.screen.after(&message))),
            Err(_) => game.fail(difference),
        });
    }
    session.reach(case);
    Ok(())
}
