//! The other side of a match, as a game sees it. It may be a socket here, the bot, or a game on another server.

use std::future::pending;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::clock::Clock;
use crate::arena::referee::{Referee, Status, Tally};
use crate::engine::Engine;
use crate::protocol::{Event, GameId, State};
use crate::rules::{Millis, Row};

/// The latest word from one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub tally: Tally,
    /// `None` until its game starts.
    pub state: Option<State>,
}

/// One end of a match. Dropping it is leaving.
#[derive(Debug)]
pub struct Link {
    pub id: GameId,
    pub opponent: GameId,
    /// Both games deal from it.
    pub seed: u64,
    mine: watch::Sender<Report>,
    theirs: watch::Receiver<Report>,
}

impl Link {
    pub fn pair(first: GameId, second: GameId, seed: u64) -> (Link, Link) {
        let (one, other) = (watch::channel(Report::default()), watch::channel(Report::default()));
        (
            Link { id: first, opponent: second, seed, mine: one.0, theirs: other.1 },
            Link { id: second, opponent: first, seed, mine: other.0, theirs: one.1 },
        )
    }

    pub fn send(&self, report: Report) {
        self.mine.send_replace(report);
    }

    /// The opponent's next report. Cancel safe.
    pub async fn receive(&mut self) -> Report {
        let gone = self.theirs.changed().await.is_err();
        let mut report = self.theirs.borrow_and_update().clone();
        if gone && report.tally.status == Status::Playing {
            report.tally.status = Status::Left;
        }
        report
    }

    /// The opponent's reports for a second reader, starting with the latest.
    pub fn reports(&self) -> watch::Receiver<Report> {
        let mut reports = self.theirs.clone();
        reports.mark_changed();
        reports
    }
}

pub enum FromOpponent {
    Rows(Vec<Row>),
    Ended(Event),
}

pub struct Opponent {
    link: Link,
    referee: Referee,
    /// The locks whose attacks have been sent.
    locks: u64,
}

impl Opponent {
    pub fn new(mut link: Link) -> Opponent {
        // The opponent may have started a moment sooner, and the countdown may have read its first report.
        link.theirs.mark_changed();
        Opponent { link, referee: Referee::default(), locks: 0 }
    }

    pub fn game_id(&self) -> GameId {
        self.link.opponent
    }

    pub fn reports(&self) -> watch::Receiver<Report> {
        self.link.reports()
    }

    /// Tells the opponent of a change.
    pub fn report(&mut self, state: &State, engine: &Engine) {
        if std::mem::replace(&mut self.locks, state.locks) != state.locks {
            self.referee.attack(engine.attack().iter().copied());
        }
        if state.event == Some(Event::GameOver) {
            self.referee.top_out(engine.now());
        }
        self.link.send(Report { tally: self.referee.tally().clone(), state: Some(*state) });
    }

    /// The time played that the game must reach to win, once the opponent has topped out.
    pub fn wins_at(&self) -> Option<Millis> {
        self.referee.wins_at()
    }

    /// How the match has ended for a game that has lasted until `time`, if it has.
    pub fn outcome_at(&mut self, time: Millis) -> Option<Event> {
        self.referee.reach(time);
        self.referee.outcome().map(Event::from)
    }

    /// Waits for the opponent's next report, and returns the new rows in it. None follows a top-out. Cancel safe.
    pub async fn receive(&mut self) -> Vec<Row> {
        if self.wins_at().is_some() {
            return pending().await;
        }
        let report = self.link.receive().await;
        let rows = self.referee.receive(&report.tally);
        if report.tally.status == Status::Playing { rows.to_vec() } else { Vec::new() }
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
pub async fn next(opponent: &mut Option<Box<Opponent>>, clock: &Clock) -> FromOpponent {
    match opponent {
        // Boxed, or every solo game would hold 150 bytes for this future.
        Some(opponent) => Box::pin(opponent.next(clock)).await,
        None => pending().await,
    }
}
