//! The other side of a match, as a game sees it: one opponent or 99, here or on other servers.

use std::future::pending;

use futures_util::future::Either;
use tokio::time::{Instant, sleep_until};

use super::clock::Clock;
use super::link::{Link, Report};
use crate::contest::referee::{Status, Tally};
use crate::engine::Engine;
use crate::protocol::{Event, State};
use crate::rules::{Millis, Row};

pub enum FromOpponent {
    Rows(Vec<Row>),
    Ended(Event),
}

pub struct Opponent {
    pub link: Link,
    tally: Tally,
    /// The locks whose attacks have been sent.
    locks: u64,
    /// How the match ends for this game, and the time played that it must first reach.
    ending: Option<(Event, Millis)>,
}

impl Opponent {
    pub fn new(link: Link) -> Opponent {
        Opponent { link, tally: Tally::default(), locks: 0, ending: None }
    }

    /// Tells the referee of a change.
    pub fn report(&mut self, state: &State, engine: &Engine) {
        if std::mem::replace(&mut self.locks, state.locks) != state.locks && !engine.attack().is_empty() {
            self.tally.attacks.push(engine.attack().to_vec());
        }
        self.tally.ms = Some(engine.now());
        self.tally.status = match state.event {
            None => Status::Playing,
            Some(Event::GameOver) => Status::ToppedOut,
            Some(Event::Win | Event::OpponentLeft) => Status::Survived,
            Some(_) => Status::Left,
        };
        self.link.send(Report { tally: self.tally.clone(), state: Some(*state) });
    }

    /// The time played that the game must reach to win, once all the others are out.
    pub fn wins_at(&self) -> Option<Millis> {
        self.ending.filter(|&(event, _)| event == Event::Win).map(|(_, time)| time)
    }

    /// How the match has ended for a game that has lasted until `time`, if it has.
    pub fn outcome_at(&self, time: Millis) -> Option<Event> {
        self.ending.filter(|&(_, from)| from <= time).map(|(event, _)| event)
    }

    /// Waits for the referee's next answer, and returns the new rows in it. None follows the ending. Cancel safe.
    pub async fn receive(&mut self) -> Vec<Row> {
        if self.ending.is_some() {
            return pending().await;
        }
        let has_place = self.link.seat.has_place;
        // One who has a place while still playing was removed from the round.
        let Some(answer) = self.link.receive().await.filter(|answer| answer.ruling.place.is_none()) else {
            self.ending = Some((Event::Aborted, 0));
            return Vec::new();
        };
        self.ending = answer.ruling.last_out.map(|(status, time)| match status {
            Status::Left if !has_place => (Event::OpponentLeft, 0),
            Status::Unreachable if !has_place => (Event::Aborted, 0),
            _ => (Event::Win, time),
        });
        self.tally.attacks.confirm(answer.ruling.attacks_received);
        let rows = answer.ruling.rows.take_new(&mut self.tally.rows_received);
        if self.ending.is_none() { rows.to_vec() } else { Vec::new() }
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
