//! Measures the server's clock. Load of our own making would delay its ticks, so it is blamed only when nothing
//! else is played meanwhile.

use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep_until};

use super::case::Case;
use super::difference::{Difference, Stop, Symptom};
use super::game::Game;
use super::record::Record;
use super::rule::Rule;
use super::session::Session;
use super::timing::{Noise, Trial, Verdict, judge_beat, judge_starts};
use crate::rules::{Millis, Move};

/// How long one measurement should take.
pub const BEAT: Duration = Duration::from_millis(7500);
/// Not a whole number of ticks, so the games start in every phase of a shared clock.
const START_INTERVAL: Duration = Duration::from_millis(610);
const QUICK_START_INTERVAL: Duration = Duration::from_millis(310);
const STARTS: u32 = 10;

/// What one measurement found.
#[derive(Default)]
pub struct Reading {
    pub all_right: bool,
    pub wrong: Vec<Difference>,
    /// A game without keys could be followed to the end.
    pub ran: bool,
    /// Neither the server nor this process was held up.
    pub calm: bool,
}

/// Gives whether every trial found the clock right.
pub async fn measure(session: &Session, end: Instant) -> Result<bool, Stop> {
    let reading = read(session, end).await?;
    reading.wrong.into_iter().next().map_or(Ok(reading.all_right), |wrong| Err(Stop::Different(Box::new(wrong))))
}

pub async fn read(session: &Session, end: Instant) -> Result<Reading, Stop> {
    let mut trials = vec![Trial::Idle, Trial::Keys, Trial::Locks];
    trials.retain(|&trial| trial != Trial::Locks || !session.detours.borrow().distrusts(Move::Drop));
    let interval = if session.goes_on { QUICK_START_INTERVAL } else { START_INTERVAL };
    let starts = if session.one_game.get() { 0 } else { STARTS };
    let starts = try_join_all((1..=starts).map(|number| first_tick(session, interval * number, end)));
    let stall = async { Ok(longest_stall(end).await) };
    let (records, delays, stall) = tokio::try_join!(record_all(session, &trials, end), starts, stall)?;
    let mut reading = Reading { ran: records.iter().any(|record| record.trial == Trial::Idle), ..Reading::default() };

    let mut round_trips: Vec<Millis> = records.iter().flat_map(|record| record.round_trips.clone()).collect();
    if session.goes_on && round_trips.is_empty() && session.detours.borrow().distrusts(Move::Left) {
        round_trips.push(0);
    }
    let Some(noise) = Noise::of(&mut round_trips, session.fastest_reply.get(), stall) else { return Ok(reading) };
    reading.calm = noise.is_calm();

    let mut right = 0;
    for record in &records {
        match judge_beat(&record.times, record.last_heard, noise) {
            Verdict::Wrong(gap) => reading.wrong.push(*record.blame(gap)),
            Verdict::Right => {
                session.reach(Case::Beat(record.trial));
                right += 1;
            }
            Verdict::Unsure => {}
        }
        // Keys and starts can be blamed only for a clock that is right without them.
        if right == 0 {
            return Ok(reading);
        }
    }
    let mut delays: Vec<Millis> = delays.into_iter().flatten().collect();
    let starts = judge_starts(&mut delays, noise);
    match starts {
        Verdict::Wrong(_) => {
            let detail = format!("In games opened at different moments, the first tick came after {delays:?} ms.");
            reading
                .wrong
                .push(*Difference::new(Rule::ClockStart, detail).by_waiting().showing(Symptom::Beat(Trial::Starts)));
        }
        Verdict::Right => session.reach(Case::Beat(Trial::Starts)),
        Verdict::Unsure => {}
    }
    let expected = if session.goes_on { trials.len() } else { records.len() };
    reading.all_right = right == expected && (starts == Verdict::Right || session.one_game.get());
    Ok(reading)
}

async fn record_all(session: &Session, trials: &[Trial], end: Instant) -> Result<Vec<Record>, Stop> {
    if !session.one_game.get() {
        let records = try_join_all(trials.iter().map(|&trial| Record::take(session, trial, end))).await?;
        return Ok(records.into_iter().flatten().collect());
    }
    let (mut records, turn) = (Vec::new(), (end - Instant::now()) / 3);
    for &trial in trials {
        records.extend(Record::take(session, trial, Instant::now() + turn).await?);
    }
    Ok(records)
}

async fn first_tick(session: &Session, wait: Duration, end: Instant) -> Result<Option<Millis>, Stop> {
    sleep_until(end.min(Instant::now() + wait)).await;
    let measure = async {
        let mut game = Game::start(session, end).await?;
        let started = game.link.age();
        game.follow_while(|tracker| tracker.history.is_empty()).await?;
        Ok(game.link.age() - started)
    };
    match measure.await {
        // The players find what else is wrong.
        Err(Stop::Different(_)) if session.goes_on => Ok(None),
        other => in_time(other),
    }
}

/// How late this process was woken, at worst.
async fn longest_stall(end: Instant) -> Millis {
    let mut longest = Duration::ZERO;
    while Instant::now() < end {
        let due = end.min(Instant::now() + Duration::from_millis(20));
        sleep_until(due).await;
        longest = longest.max(due.elapsed());
    }
    longest.as_millis() as Millis
}

/// `None` if time ran out.
pub fn in_time<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::TimeUp) => Ok(None),
        other => other.map(Some),
    }
}
