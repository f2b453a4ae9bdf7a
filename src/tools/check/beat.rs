//! Measures the server's clock. Nothing else is played meanwhile, since load of our own making would delay its ticks.

use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep_until};

use super::case::Case;
use super::difference::{Difference, Stop};
use super::game::Game;
use super::rule::Rule;
use super::session::Session;
use super::step::{CCW, CW, Cause};
use super::timing::{Noise, Trial, Verdict, judge_beat, judge_starts};
use crate::rules::{Millis, Move};

/// How long one measurement should take.
pub const BEAT: Duration = Duration::from_millis(7500);
/// Less than a tick, so a clock that keys reset never ticks at all.
const KEY_INTERVAL: Duration = Duration::from_millis(280);
/// Not a whole number of ticks, so the games start in every phase of a shared clock.
const START_INTERVAL: Duration = Duration::from_millis(610);
const STARTS: u32 = 10;

struct Record<'a> {
    trial: Trial,
    game: Game<'a>,
    started: Millis,
}

/// Gives whether every trial found the clock right.
pub async fn measure(session: &Session, end: Instant) -> Result<bool, Stop> {
    let trials = try_join_all([Trial::Idle, Trial::Keys, Trial::Locks].map(|trial| record(session, trial, end)));
    let starts = try_join_all((1..=STARTS).map(|number| first_tick(session, START_INTERVAL * number, end)));
    let (records, delays, stall) = tokio::try_join!(trials, starts, async { Ok(longest_stall(end).await) })?;
    let records: Vec<Record> = records.into_iter().flatten().collect();

    let entries = records.iter().flat_map(|record| &record.game.tracker.history);
    let replies = entries.filter(|entry| entry.step.cause != Cause::Tick && entry.step.change.is_some());
    let mut round_trips: Vec<Millis> = replies.map(|entry| entry.received.saturating_sub(entry.sent)).collect();
    let Some(noise) = Noise::of(&mut round_trips, session.fastest_reply.get(), stall) else { return Ok(false) };

    let mut right = 0;
    for record in &records {
        right += usize::from(record.judge(noise)?);
        // Keys and starts can be blamed only for a clock that is right without them.
        if right == 0 {
            return Ok(false);
        }
    }
    let mut delays: Vec<Millis> = delays.into_iter().flatten().collect();
    match judge_starts(&mut delays, noise) {
        Verdict::Wrong(_) => {
            let detail = format!("In games opened at different moments, the first tick came after {delays:?} ms.");
            return Err(Stop::Different(Difference::new(Rule::ClockStart, detail).by_waiting()));
        }
        Verdict::Right => session.reach(Case::Beat(Trial::Starts)),
        Verdict::Unsure => return Ok(false),
    }
    Ok(right == records.len())
}

impl Record<'_> {
    /// Gives whether the clock is surely right.
    fn judge(&self, noise: Noise) -> Result<bool, Stop> {
        let Record { trial, ref game, started } = *self;
        let ticks = game.tracker.history.iter().filter(|entry| entry.step.cause == Cause::Tick);
        let times: Vec<Millis> = [started].into_iter().chain(ticks.map(|tick| tick.received)).collect();
        let last_heard = match trial {
            // A game without keys or ticks has no sign of life, but the other games show that the server runs.
            Trial::Idle => {
                game.link.age().saturating_sub(game.link.session.last_heard.get().elapsed().as_millis() as Millis)
            }
            _ => game.tracker.history.last().map_or(started, |last| last.received),
        };
        match judge_beat(&times, last_heard, noise) {
            Verdict::Wrong(gap) => {
                let (count, seconds) = (times.len() - 1, last_heard.saturating_sub(started) as f64 / 1000.0);
                let gaps = if count > 1 { format!(", typically {gap} ms apart") } else { String::new() };
                let detail = format!(
                    "Ticks {}: {count} in {seconds:.1} s{gaps}. Other games were starting and ending meanwhile.",
                    trial.words()
                );
                let rule = if trial == Trial::Idle { Rule::Clock } else { Rule::ClockKeys };
                return Err(game.fail(Difference::new(rule, detail).by_waiting()));
            }
            Verdict::Right => game.link.session.reach(Case::Beat(trial)),
            Verdict::Unsure => return Ok(false),
        }
        Ok(true)
    }
}

async fn record(session: &Session, trial: Trial, end: Instant) -> Result<Option<Record<'_>>, Stop> {
    let Some(mut game) = in_time(Game::start(session, end).await)? else { return Ok(None) };
    let started = game.link.age();
    for round in 0.. {
        game.press(&keys(trial, round)).await;
        if in_time(game.follow_until(Instant::now() + KEY_INTERVAL).await)?.is_none() || game.is_over() {
            break;
        }
    }
    Ok(Some(Record { trial, game, started }))
}

/// They do not wait for replies, so that they come as often on a slow link as on a fast one.
fn keys(trial: Trial, round: usize) -> Vec<Move> {
    let aside = [Move::Left, Move::Right][round % 2];
    match trial {
        Trial::Keys => vec![Move::Down, Move::Left, CW, CCW, Move::Right],
        Trial::Locks => [vec![aside; [5, 5, 2, 2][round % 4]], vec![Move::Drop]].concat(),
        Trial::Idle | Trial::Starts => Vec::new(),
    }
}

async fn first_tick(session: &Session, wait: Duration, end: Instant) -> Result<Option<Millis>, Stop> {
    sleep_until(end.min(Instant::now() + wait)).await;
    let measure = async {
        let mut game = Game::start(session, end).await?;
        let started = game.link.age();
        game.follow_while(|tracker| tracker.history.is_empty()).await?;
        Ok(game.link.age() - started)
    };
    in_time(measure.await)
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
