//! A difference between a server and our engine, with what a reader needs to see it.

use super::message::{Screen, expected, printable};
use super::rule::Rule;
use super::step::{Cause, Step};
use super::tracker::Tracker;
use crate::protocol::Update;
use crate::rules::{Millis, Move, Shape};

/// Why a game cannot go on.
pub enum Stop {
    TimeUp,
    Different(Box<Difference>),
}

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
    /// The piece in play and all keys sent for it, answered or not, with `down` for each tick.
    pub last_piece: Option<(Shape, Vec<Move>)>,
    /// No message was wrong, but one came late or not at all, which a busy machine can cause too.
    pub rests_on_waiting: bool,
    /// It was seen on the second look, with keys sent one at a time.
    pub confirmed: bool,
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
            last_piece: None,
            rests_on_waiting: false,
            confirmed: false,
        })
    }

    pub fn has_game(&self) -> bool {
        !self.tiles.is_empty()
    }

    pub fn by_waiting(mut self: Box<Self>) -> Box<Self> {
        self.rests_on_waiting = true;
        self
    }

    pub fn receiving(mut self: Box<Self>, text: &str) -> Box<Self> {
        self.received = Some(printable(text));
        self
    }

    /// Adds the game so far.
    pub fn after(mut self: Box<Self>, tracker: &Tracker) -> Box<Self> {
        let entries = tracker.entries();
        self.moves = entries.map(|e| Played { cause: e.step.cause, at: e.sent, locked: e.step.locks() }).collect();
        self.tiles.clone_from(&tracker.tiles);
        let since_lock = self.moves.rsplit(|played| played.locked).next().unwrap_or_default();
        let causes = since_lock.iter().map(|played| played.cause).chain(tracker.pending().map(|step| step.cause));
        let keys = causes.map(|cause| if let Cause::Key(key) = cause { key } else { Move::Down });
        self.last_piece = Some((tracker.engine.view().live.piece.shape, keys.collect()));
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
