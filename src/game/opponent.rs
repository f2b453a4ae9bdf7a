//! The other side of a match, as a game sees it: one opponent or 99.

use std::future::pending;

use futures_util::future::Either;
use tokio::time::{Instant, sleep_until};

use super::clock::Clock;
use super::link::Link;
use crate::contest::referee::{Ruling, Status};
use crate::engine::Engine;
use crate::protocol::{Event, State};
use crate::rules::{Millis, Row};

pub enum FromOpponent {
    Rows(Vec<Row>),
    Ended(Event),
}

pub struct Opponent {
    pub link: Link,
    /// The locks whose attacks have been sent.
    locks: u64,
    /// How the match ends for this game, and the time played that it must first reach.
    ending: Option<(Event, Millis)>,
}

impl Opponent {
    pub fn new(link: Link) -> Opponent {
        Opponent { link, locks: 0, ending: None }
    }

    /// Tells the referee of a change.
    pub fn report(&mut self, state: &State, engine: &Engine) {
        let has_locked = std::mem::replace(&mut self.locks, state.locks) != state.locks;
        let attack = if has_locked { engine.attack() } else { &[] };
        self.link.round().report(self.link.seat.index, state, engine.now(), attack);
    }

    /// The time played that the game must reach to win, once all the others are out.
    pub fn wins_at(&self) -> Option<Millis> {
        self.ending.filter(|&(event, _)| event == Event::Win).map(|(_, time)| time)
    }

    /// How the match has ended for a game that has lasted until `time`, if it has.
    pub fn outcome_at(&self, time: Millis) -> Option<Event> {
        self.ending.filter(|&(_, from)| from <= time).map(|(event, _)| event)
    }

    /// The rows of the next attack, or none when the ending becomes known. Nothing follows that. Cancel safe.
    pub async fn receive(&mut self) -> Vec<Row> {
        if self.ending.is_some() {
            return pending().await;
        }
        let is_duel = self.link.round().party.is_none();
        let mut rulings = self.link.ruling();
        let ruling = tokio::select! {
            biased;
            Ok(ruling) = rulings.wait_for(|ruling| *ruling != Ruling::default()) => *ruling,
            Some(rows) = self.link.rows.recv() => return rows,
        };
        self.ending = Some(match (ruling.place, ruling.last_out) {
            // One who has a place while still playing was removed, or its round was aborted.
            (Some(_), _) | (_, None) => (Event::Aborted, 0),
            (_, Some((Status::Left, _))) if is_duel => (Event::OpponentLeft, 0),
            (_, Some((_, time))) => (Event::Win, time),
        });
        Vec::new()
    }

    async fn next(&mut self, clock: &Clock) -> FromOpponent {
        loop {
            let time = self.wins_at().unwrap_or(0);
            if Instant::now() < clock.instant_at(time) {
                sleep_until(clock.instant_at(time)).await;
            }
            if let Some(event) = self.outcome_at(time) {
                return FromOpponent::Ended(event);
            }
            let rows = self.receive().await;
            if !rows.is_empty() {
                return FromOpponent::Rows(rows);
            }
        }
    }
}

/// The next thing that the opponent does to a game that runs on `clock`. In a solo game it never comes. Cancel safe.
pub fn next(opponent: &mut Option<Box<Opponent>>, clock: &Clock) -> impl Future<Output = FromOpponent> {
    match opponent {
        // Boxed, or every solo game would hold 150 bytes for this future.
        Some(opponent) => Either::Left(Box::pin(opponent.next(clock))),
        None => Either::Right(pending()),
    }
}
