//! One game of the clock's measurement: its keys, and when its ticks came.

use std::time::Duration;

use tokio::time::Instant;

use super::difference::{Difference, Stop, Symptom};
use super::game::Game;
use super::rule::Rule;
use super::session::Session;
use super::step::{CCW, CW, Cause};
use super::timing::Trial;
use super::tracker::Entry;
use crate::rules::{Millis, Move};

/// Less than a tick, so a clock that keys reset never ticks at all.
const KEY_INTERVAL: Duration = Duration::from_millis(280);

pub struct Record {
    pub trial: Trial,
    /// When the first message came, and then each tick.
    pub times: Vec<Millis>,
    /// When the server last showed that it runs.
    pub last_heard: Millis,
    pub round_trips: Vec<Millis>,
    /// The game, in case its clock is wrong.
    shown: Box<Difference>,
}

impl Record {
    /// `None` if the game shows nothing about the clock.
    pub async fn take(session: &Session, trial: Trial, end: Instant) -> Result<Option<Record>, Stop> {
        // Where the run goes on after a difference, the players find what else is wrong.
        let mut game = match Game::start(session, end).await {
            Ok(game) => game,
            Err(stop @ Stop::Different(_)) if !session.goes_on => return Err(stop),
            Err(_) => return Ok(None),
        };
        game.patient = session.goes_on;
        let started = game.link.age();
        match press_keys(&mut game, trial).await {
            Err(stop @ Stop::Different(_)) if !session.goes_on => Err(stop),
            Err(Stop::Different(_)) if trial == Trial::Idle => Ok(None),
            _ => Ok(Some(Record::of(&game, trial, started))),
        }
    }

    fn of(game: &Game<'_>, trial: Trial, started: Millis) -> Record {
        let (session, history) = (game.link.session, &game.tracker.history);
        let each_row = session.findings.borrow().any(Rule::Format, Symptom::EachRow);
        let is_of_drop = |tick: &Entry| {
            let is_drop = |entry: &&Entry| entry.step.cause == Cause::Key(Move::Drop);
            game.tracker.entries().filter(is_drop).any(|drop| (drop.sent..=drop.received).contains(&tick.received))
        };
        let ticks = history.iter().filter(|entry| entry.step.cause == Cause::Tick && !(each_row && is_of_drop(entry)));
        let replies = history.iter().filter(|entry| entry.step.cause != Cause::Tick && entry.step.change.is_some());
        let rule = if trial == Trial::Idle { Rule::Clock } else { Rule::ClockKeys };
        let shown = Difference::new(rule, "").by_waiting().showing(Symptom::Beat(trial)).after(&game.tracker);
        Record {
            trial,
            times: [started].into_iter().chain(ticks.map(|tick| tick.received)).collect(),
            last_heard: match trial {
                // A game without keys or ticks has no sign of life, but the other games show that the server runs.
                Trial::Idle => game.link.age().saturating_sub(session.last_heard.get().elapsed().as_millis() as Millis),
                _ => history.last().map_or(started, |last| last.received),
            },
            round_trips: replies.map(|entry| entry.received.saturating_sub(entry.sent)).collect(),
            shown: game.link.sign(shown),
        }
    }

    /// `gap` is the typical one between its ticks.
    pub fn blame(&self, gap: Millis) -> Box<Difference> {
        let (count, seconds) = (self.times.len() - 1, self.last_heard.saturating_sub(self.times[0]) as f64 / 1000.0);
        let gaps = if count > 1 { format!(", typically {gap} ms apart") } else { String::new() };
        let mut difference = self.shown.clone();
        difference.detail = format!(
            "Ticks {}: {count} in {seconds:.1} s{gaps}. Other games were starting and ending meanwhile.",
            self.trial.words()
        );
        difference
    }
}

/// The keys do not wait for replies, so that they come as often on a slow link as on a fast one.
async fn press_keys(game: &mut Game<'_>, trial: Trial) -> Result<(), Stop> {
    let session = game.link.session;
    for round in 0.. {
        let mut keys = if session.goes_on { safe_keys(trial, round) } else { keys(trial, round) };
        keys.retain(|&key| !session.detours.borrow().distrusts(key));
        game.press(&keys).await;
        game.follow_until(Instant::now() + KEY_INTERVAL).await?;
        // For points, a fault of locks must not show in the trial of keys as well.
        if game.is_over() || session.goes_on && trial == Trial::Keys && game.tracker.locks() > 0 {
            break;
        }
    }
    Ok(())
}

fn keys(trial: Trial, round: usize) -> Vec<Move> {
    let aside = [Move::Left, Move::Right][round % 2];
    match trial {
        Trial::Keys => vec![Move::Down, Move::Left, CW, CCW, Move::Right],
        Trial::Locks => [vec![aside; [5, 5, 2, 2][round % 4]], vec![Move::Drop]].concat(),
        Trial::Idle | Trial::Starts => Vec::new(),
    }
}

/// These never meet a wall, where another fault might end the game, and they bring a piece down more slowly.
fn safe_keys(trial: Trial, round: usize) -> Vec<Move> {
    match (trial, round % 3) {
        (Trial::Keys, 2) => keys(trial, round).split_off(1),
        (Trial::Locks, 0) => vec![Move::Left, Move::Left, Move::Left, Move::Drop],
        (Trial::Locks, 1) => vec![Move::Right, Move::Right, Move::Right, Move::Right, Move::Drop],
        (Trial::Locks, _) => vec![Move::Drop],
        _ => keys(trial, round),
    }
}
