//! One game on the checked server: keys out, and each message compared as it comes in.

use std::time::Duration;

use tokio::time::Instant;

use super::blame;
use super::difference::{Difference, Screens};
use super::link::{Link, Received};
use super::message::{Message, Screen, expected};
use super::rule::Rule;
use super::session::Session;
use super::step::{Cause, Step};
use super::tracker::{Tracker, Unexplained};
use crate::rules::{Change, Move};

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
        match wrong_start(&tracker, &message) {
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
        keys.iter().for_each(|&key| self.tracker.press(key, self.link.age()));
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
            Received::Text(text) => self.compare(&text),
            Received::Closed(how) => Err(self.fail(Difference::new(Rule::Connection, how))),
            Received::Nothing if self.waited < self.link.session.patience() => Ok(()),
            Received::Nothing => Err(self.link.fail(blame::no_message(&self.tracker, self.waited.as_secs_f64()))),
        }
    }

    fn compare(&mut self, text: &str) -> Result<(), Stop> {
        let message = self.link.parse(text).map_err(|difference| self.fail(difference))?;
        let (received, age) = (self.tracker.screen.after(&message), self.link.age());
        let keys_before = self.tracker.likeliest().keys;
        if let Err(unexplained) = self.tracker.receive(&message, age) {
            let difference = match unexplained {
                Unexplained::Values => blame::wrong_message(&self.tracker, received, self.link.session.is_alone()),
                Unexplained::Ticks(count) => {
                    let seconds = age as f64 / 1000.0;
                    let detail = format!(
                        "The piece fell with no key to cause it. That would be tick {count}, but the game was at most \
                         {seconds:.2} s old. The clock is fast, or is shared with other games, or a key moved it."
                    );
                    let tick = Step::take(&self.tracker.engine, Cause::Tick);
                    let mut early = Difference::new(Rule::Clock, detail).at(&self.tracker, &tick, received);
                    early.expected = None;
                    early.screens.iter_mut().for_each(|screens| screens.expected = screens.before);
                    early
                }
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
}

fn wrong_start(tracker: &Tracker, first: &Message) -> Option<Box<Difference>> {
    let received = Screen::default().after(first);
    let keys = [("`live`", first.live.is_some()), ("`next`", first.next.is_some()), ("`board`", first.board.is_some())];
    let missing: Vec<&str> = keys.iter().filter(|(_, present)| !present).map(|&(name, _)| name).collect();
    let detail = match blame::wrong_values(&tracker.screen, &received) {
        _ if !missing.is_empty() => format!("The first message lacks {}.", missing.join(" and ")),
        wrong if !wrong.is_empty() => format!("The first message has {}.", wrong.join("; ")),
        _ => return None,
    };
    let mut difference = Difference::new(Rule::Start, detail).after(tracker);
    difference.expected = Some(expected(Change::Started, &tracker.engine));
    difference.screens = Some(Screens { before: Screen::default(), expected: tracker.screen, received });
    Some(difference)
}
