//! The other side of a match, as a game sees it: one opponent or 99.

use std::future::pending;
use std::sync::Arc;

use futures_util::future::Either;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::clock::Clock;
use super::round::{Round, Seat};
use super::scoresheet::Scoresheet;
use crate::contest::referee::{Ruling, Status};
use crate::engine::Engine;
use crate::protocol::{Event, Identity, State};
use crate::rules::{Millis, Row};

pub enum FromOpponent {
    Rows(Vec<Row>),
    Ended(Event),
}

/// A game's connection to its round. Dropping it is leaving.
pub struct Link {
    index: usize,
    pub scoresheet: Arc<Scoresheet>,
    /// The attacks on this game.
    rows: mpsc::UnboundedReceiver<Vec<Row>>,
    /// The locks whose attacks have been sent.
    locks: u64,
    /// How the match ends for this game, and the time played that it must first reach.
    ending: Option<(Event, Millis)>,
}

impl Link {
    pub fn new(scoresheet: Arc<Scoresheet>, index: usize, rows: mpsc::UnboundedReceiver<Vec<Row>>) -> Link {
        Link { index, scoresheet, rows, locks: 0, ending: None }
    }

    pub fn round(&self) -> &Round {
        &self.scoresheet.round
    }

    pub fn seat(&self) -> &Seat {
        &self.round().seats[self.index]
    }

    /// The other seat, if there is only one.
    pub fn sole_opponent(&self) -> Option<&Seat> {
        let seats = &self.round().seats;
        (seats.len() == 2).then(|| &seats[1 - self.index])
    }

    /// Whom others see in this seat, if it is a party's. They cannot be told that a name is gone, only given another.
    pub fn shown(&self) -> Option<Identity> {
        self.round().party?;
        self.seat().shown.lock().or_else(|| "(removed)".parse().ok().map(Identity::unowned))
    }

    /// `None` if it has yet to be given, or the round was aborted.
    pub fn place(&self) -> Option<u8> {
        self.round().inspect(|table| table.place(self.index))
    }

    /// Tells the referee of a change.
    pub fn report(&mut self, state: &State, engine: &Engine) {
        let has_locked = std::mem::replace(&mut self.locks, state.locks) != state.locks;
        let attack = if has_locked { engine.attack() } else { &[] };
        self.round().report(self.index, state, engine.now(), attack);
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
        let is_duel = self.round().party.is_none();
        let mut rulings = self.seat().ruling.subscribe();
        let ruling = tokio::select! {
            biased;
            Ok(ruling) = rulings.wait_for(|ruling| *ruling != Ruling::default()) => *ruling,
            Some(rows) = self.rows.recv() => return rows,
        };
        self.ending = Some(match (ruling.place, ruling.last_out) {
            // One who has a place while still playing was removed, or its round was aborted.
            (Some(_), _) | (_, None) => (Event::Aborted, 0),
            (_, Some((Status::Left, _))) if is_duel => (Event::OpponentLeft, 0),
            (_, Some((_, time))) => (Event::Win, time),
        });
        Vec::new()
    }

    /// The rows of an attack that has been made already.
    pub fn try_receive(&mut self) -> Option<Vec<Row>> {
        self.rows.try_recv().ok()
    }

    /// How the match ends for a game that has outlasted its opponent.
    pub async fn outcome(&mut self) -> Event {
        loop {
            if let Some((event, _)) = self.ending {
                return event;
            }
            self.receive().await;
        }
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

impl Drop for Link {
    fn drop(&mut self) {
        self.round().put_out(self.index, Status::Left);
    }
}

/// The next thing that the opponent does to a game that runs on `clock`. In a solo game it never comes. Cancel safe.
pub fn next(opponent: &mut Option<Box<Link>>, clock: &Clock) -> impl Future<Output = FromOpponent> {
    match opponent {
        // Boxed, or every solo game would hold 150 bytes for this future.
        Some(opponent) => Either::Left(Box::pin(opponent.next(clock))),
        None => Either::Right(pending()),
    }
}
