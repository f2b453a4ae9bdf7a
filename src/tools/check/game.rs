//! One game on the checked server: keys out, and each message compared as it comes in.

use std::time::Duration;

use tokio::time::Instant;

use super::blame;
use super::difference::Difference;
use super::link::{Link, Received};
use super::message::{Message, Screen};
use super::rule::Rule;
use super::session::Session;
use super::step::{Cause, Step};
use super::tracker::{Tracker, Unexplained};
use crate::rules::Move;

/// Why a game cannot go on.
pub enum Stop {
    TimeUp,
    Different(Box<Difference>),
}

pub struct Game<'a> {
    pub link: Link<'a>,
    pub tracker: Tracker,
    /// How much of the tracker's history the coverage has seen.
    counted: usize,
    /// How long the server has owed a message, or a reply while only ticks came.
    waited: Duration,
}

impl<'a> Game<'a> {
    /// Opens a game, which may last until `end`, and checks its first message.
    pub async fn start(session: &'a Session, end: Instant) -> Result<Game<'a>, Stop> {
        let mut link = Link::open(session, end).await?;
        let mut waited = Duration::ZERO;
        let text = match link.receive(end, &mut waited).await? {
            Received::Text(text) => text,
            Received::Closed(how) => return Err(link.fail(Difference::new(Rule::Start, how))),
            Received::Nothing if waited < session.patience() => return Err(Stop::TimeUp),
            Received::Nothing => {
                let detail = format!("The socket opened, but the server was silent for {:.1} s.", waited.as_secs_f64());
                return Err(link.fail(Difference::new(Rule::Start, detail)));
            }
        };
        let message = link.parse(&text).map_err(|difference| link.fail(difference))?;
        let tracker = Tracker::new(&message);
        match blame::wrong_start(&tracker, &message) {
            Some(difference) => Err(link.fail(difference.receiving(&text))),
            None => Ok(Game { link, tracker, counted: 0, waited: Duration::ZERO }),
        }
    }

    pub fn is_over(&self) -> bool {
        self.tracker.screen.over
    }

    pub async fn press(&mut self, keys: &[Move]) {
        if !self.tracker.awaits_reply() && self.tracker.has_sent_keys() {
            self.waited = Duration::ZERO;
        }
        self.tracker.press(keys, self.link.age());
        self.link.send(keys).await;
    }

    /// Checks messages until `time`, or the end of the game.
    pub async fn follow_until(&mut self, time: Instant) -> Result<(), Stop> {
        while !self.is_over() && Instant::now() < time {
            self.check_one(time).await?;
        }
        Ok(())
    }

    /// Checks messages while `waiting` holds and the game goes on.
    pub async fn follow_while(&mut self, waiting: impl Fn(&Tracker) -> bool) -> Result<(), Stop> {
        while !self.is_over() && waiting(&self.tracker) {
            self.check_one(self.link.end).await?;
        }
        Ok(())
    }

    pub fn fail(&self, difference: Box<Difference>) -> Stop {
        self.link.fail(difference.after(&self.tracker))
    }

    async fn check_one(&mut self, until: Instant) -> Result<(), Stop> {
        let received = self.link.receive(until, &mut self.waited).await.map_err(|stop| match stop {
            Stop::Different(difference) => self.fail(difference),
            Stop::TimeUp => Stop::TimeUp,
        })?;
        match received {
            Received::Text(text) => self.compare(&text).await,
            Received::Closed(how) => Err(self.fail(Difference::new(Rule::Connection, how))),
            Received::Nothing if self.waited < self.link.session.patience() => Ok(()),
            Received::Nothing => Err(self.link.fail(blame::no_message(&self.tracker, self.waited.as_secs_f64()))),
        }
    }

    async fn compare(&mut self, text: &str) -> Result<(), Stop> {
        let message = self.link.parse(text).map_err(|difference| self.fail(difference))?;
        let (received, age) = (self.tracker.screen.after(&message), self.link.age());
        let keys_before = self.tracker.likeliest().keys;
        if let Err(unexplained) = self.tracker.receive(&message, age) {
            let difference = match unexplained {
                Unexplained::Ticks(count) if !self.has_skipped_key(received).await => {
                    blame::early_tick(&self.tracker, received, count, age)
                }
                _ => blame::wrong_message(&self.tracker, received, self.link.session.is_alone()),
            };
            return Err(self.link.fail(difference.receiving(text)));
        }
        if self.tracker.likeliest().keys > keys_before || !self.tracker.awaits_reply() {
            self.waited = Duration::ZERO;
        }
        self.tracker.history.iter().skip(self.counted).for_each(|entry| self.link.session.count(entry));
        self.counted = self.tracker.history.len();
        Ok(())
    }

    /// A fall that is too early for a tick may answer a later `down`, if the server has skipped the key that was due.
    /// The first message that is no fall tells: if the key was not skipped, that is its reply.
    async fn has_skipped_key(&mut self, mut screen: Screen) -> bool {
        let pending: Vec<Cause> = self.tracker.pending().map(|step| step.cause).collect();
        if !pending.contains(&Cause::Key(Move::Down)) {
            return false;
        }
        let (mut engine, mut waited) = (self.tracker.engine.clone(), Duration::ZERO);
        loop {
            let fall = Step::take(&engine, Cause::Tick).drawing(screen.next);
            if fall.change.is_none() || Screen::of(&fall.after) != screen {
                let due = pending.iter().map(|&key| Step::take(&engine, key)).find(|step| step.change.is_some());
                return due.is_some_and(|due| Screen::of(&due.after).live != screen.live);
            }
            let Ok(Received::Text(text)) = self.link.receive(self.link.end, &mut waited).await else { return true };
            (engine, screen) = (fall.after, screen.after(&Message::parse(&text).unwrap_or_default()));
        }
    }
}
