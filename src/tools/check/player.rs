//! Plays games that steer towards the missing cases.

use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep, sleep_until};

use super::beat::in_time;
use super::case::Case;
use super::difference::{Difference, Stop, Symptom};
use super::game::Game;
use super::link::Received;
use super::message::Message;
use super::plan::Plan;
use super::rule::Rule;
use super::session::Session;
use super::step::{Cause, STEERING, Step};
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
pub async fn play(session: &Session, number: usize, end: Instant) -> Result<(), Stop> {
    let mut dice = Dice::new(session.games.get() * PLAYERS as u64 + number as u64);
    // Spreads the players' batches over the time of one piece.
    sleep((PACE * number as u32 / 7).min(end - Instant::now())).await;
    while Instant::now() < end {
        // A player that is alone takes the part of each in turn.
        let part = if session.one_game.get() { dice.roll(PLAYERS) } else { number };
        let (style, start) = (choose_style(session, part, &mut dice), Instant::now());
        let game = async { play_game(&mut Game::start(session, end).await?, &style, &mut dice).await };
        if session.go_on(game.await)?.is_none() {
            sleep_until(end.min(start + PACE)).await;
        }
    }
    Ok(())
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
    let (session, outcome) = (game.link.session, place_pieces(game, style, dice).await);
    if outcome.is_err() && game.said_over {
        // Silence is due after a wrong end too.
        session.go_on(outcome)?;
    } else {
        outcome?;
    }
    if game.is_over() || game.said_over { check_silence(game).await } else { Ok(()) }
}

async fn place_pieces(game: &mut Game<'_>, style: &Style, dice: &mut Dice) -> Result<(), Stop> {
    let session = game.link.session;
    if session.goes_on {
        // Ticks are counted in other games. Here a limit would only rule out the true order on a server that has more.
        game.tracker.spare_ticks = u32::MAX.into();
    }
    while !game.is_over() {
        let (start, engine, locks) = (Instant::now(), &game.tracker.engine, game.tracker.locks());
        if style.is_spent(locks, engine.view().lines) {
            return Ok(());
        }
        let Plan { keys, pieces, awaits_tick, .. } =
            Plan::new(engine, style, session.coverage.borrow().missing(), &session.detours.borrow(), dice);
        game.play(&keys).await?;
        if awaits_tick && (!session.goes_on || game.tracker.screen.live[4] <= 1) {
            await_lock(game, locks + u64::from(pieces)).await?;
        }
        if !session.one_game.get() {
            game.follow_until(start + PACE * pieces).await?;
        }
        if !session.goes_on {
            check_clock_runs(game)?;
        }
    }
    Ok(())
}

async fn await_lock(game: &mut Game<'_>, locks: u64) -> Result<(), Stop> {
    game.follow_while(|tracker| tracker.locks() < locks).await?;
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
    let last = match game.said_over {
        true => game.tracker.pending().find(Step::locks),
        false => game.tracker.history.last().map(|last| Step::clone(&last.step)),
    };
    let Some(last) = last.filter(|last| session.lacks(Case::SilenceAfter(last.cause))) else { return Ok(()) };
    let case = Case::SilenceAfter(last.cause);
    game.link.send(&[&STEERING[..], &[Move::Down, Move::Drop]].concat()).await;
    let until = Instant::now() + SILENCE + session.round_trip();
    let mut received = game.link.receive(until, &mut Duration::default()).await?;
    let repeats = session.findings.borrow().any(Rule::Format, Symptom::Echo);
    if repeats && matches!(&received, Received::Text(text) if *text == game.last_text) {
        received = game.link.receive(until, &mut Duration::default()).await?;
    }
    if let Received::Text(text) = received {
        let detail = "After game over, each of the six keys was sent once, and another message came.";
        let mut difference = Difference::new(Rule::AfterEnd, detail).receiving(&text);
        difference.step = Some(last);
        return Err(match Message::parse(&text) {
            Ok(message) => game.link.fail(difference.unasked(&game.tracker, game.tracker.screen.after(&message))),
            Err(_) => game.fail(difference),
        });
    }
    session.reach(case);
    Ok(())
}
