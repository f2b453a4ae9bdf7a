//! A difference between a server and our engine, with what a reader needs to see it.

use super::message::{Screen, expected, printable};
use super::rule::Rule;
use super::step::{Cause, Step};
use super::tracker::Tracker;
use crate::protocol::Update;
use crate::rules::{Millis, Shape};

#[derive(Debug)]
pub struct Difference {
    pub rule: Rule,
    /// What happened, in sentences.
    pub detail: String,
    /// Counted from 1, in the order of opening. `None` if no one game shows it.
    pub game: Option<u64>,
    pub open_games: usize,
    pub tiles: Vec<Shape>,
    /// The whole game, up to and including the cause of the difference.
    pub moves: Vec<Played>,
    /// `None` if no message was due.
    pub expected: Option<Update>,
    /// `None` if no message came.
    pub received: Option<String>,
    pub screens: Option<Screens>,
}

#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub cause: Cause,
    pub at: Millis,
    pub locked: bool,
}

#[derive(Debug)]
pub struct Screens {
    pub before: Screen,
    pub expected: Screen,
    pub received: Screen,
}

impl Difference {
    pub fn new(rule: Rule, detail: impl Into<String>) -> Box<Difference> {
        Box::new(Difference {
            rule,
            detail: detail.into(),
            game: None,
            open_games: 0,
            tiles: Vec::new(),
            moves: Vec::new(),
            expected: None,
            received: None,
            screens: None,
        })
    }

    pub fn receiving(mut self: Box<Self>, text: &str) -> Box<Self> {
        self.received = Some(printable(text));
        self
    }

    /// Adds the game so far.
    pub fn after(mut self: Box<Self>, tracker: &Tracker) -> Box<Self> {
        let entries = tracker.history.iter().chain(&tracker.likeliest().entries);
        self.moves = entries.map(|e| Played { cause: e.step.cause, at: e.sent, locked: e.step.locks() }).collect();
        self.tiles.clone_from(&tracker.tiles);
        self
    }

    /// Adds the game so far, then `step`, which should not have left the client with `received`.
    pub fn at(self: Box<Self>, tracker: &Tracker, step: &Step, received: Screen) -> Box<Self> {
        let mut this = self.after(tracker);
        let at = this.moves.last().map_or(0, |last| last.at);
        let ignored = tracker.pending().take_while(|earlier| earlier.change.is_none() && earlier.cause != step.cause);
        let causes = ignored.map(|earlier| earlier.cause).filter(|_| step.cause != Cause::Tick).chain([step.cause]);
        this.moves.extend(causes.map(|cause| Played { cause, at, locked: false }));
        this.tiles.extend(step.locks().then(|| step.after.view().next));
        this.expected = step.change.map(|change| expected(change, &step.after));
        this.screens = Some(Screens { before: tracker.screen, expected: Screen::of(&step.after), received });
        this
    }
}
