//! A difference between a server and our engine, with what a reader needs to see it.

use serde::Serialize;

use super::area::Area;
use super::case::Case;
use super::message::{Screen, expected, printable};
use super::picture;
use super::rule::Rule;
use super::step::{Cause, Step};
use super::timing::Trial;
use super::tracker::Tracker;
use crate::engine::{Input, Key, Pieces, Setup};
use crate::protocol::Update;
use crate::protocol::replay::{GameResult, ReplayWriter};
use crate::rules::classic::TICK;
use crate::rules::{Millis, Move, Ruleset, Shape};

/// Why a game cannot go on.
pub enum Stop {
    TimeUp,
    Different(Box<Difference>),
}

/// Tells apart the faults that break one rule.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Symptom {
    #[default]
    Wrong,
    /// What was due did not happen.
    Missed,
    /// A tick or the end came before it was due.
    Early,
    /// A message changed nothing.
    Echo,
    Several,
    EachRow,
    /// A game's first piece is not where it belongs.
    Misplaced,
    /// Games disturb each other.
    Shared,
    /// Only keys that arrive together show it.
    Together,
    Beat(Trial),
}

/// Its fields are keys of the JSON report.
#[derive(Clone, Default, Serialize)]
pub struct Difference {
    pub kind: Rule,
    /// Names the fault, in the same words for every server that has it. Only `--all` gives one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Where it costs points. Only `--all` says.
    #[serde(rename = "area", skip_serializing_if = "Option::is_none")]
    pub costs: Option<Area>,
    pub rule: String,
    /// What happened, in sentences.
    pub detail: String,
    /// It was seen on the second look, with keys sent one at a time.
    pub confirmed: bool,
    /// Counted from 1, in the order of opening. `None` if no one game shows it.
    pub game: Option<u64>,
    pub open_games: usize,
    pub tiles: String,
    /// For each piece, its keys and ticks, up to and including the cause of the difference.
    pub keys: Vec<Vec<Played>>,
    /// `None` if no message was due.
    pub expected: Option<Update>,
    /// `None` if no message came.
    pub received: Option<String>,
    pub picture: Vec<String>,
    /// The piece in play and all keys sent for it, answered or not, with `down` for each tick.
    #[serde(skip)]
    pub last_piece: Option<(Shape, Vec<Move>)>,
    /// No message was wrong, but one came late or not at all, which a busy machine can cause too.
    #[serde(skip)]
    pub rests_on_waiting: bool,
    #[serde(skip)]
    pub area: Area,
    #[serde(skip)]
    pub symptom: Symptom,
    /// The key or tick at fault.
    #[serde(skip)]
    pub step: Option<Step>,
    /// The game could be followed beyond it.
    #[serde(skip)]
    pub passed: bool,
    /// How many games had to be left for the same fault.
    #[serde(skip)]
    pub games_ended: usize,
}

#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Played {
    pub cause: Cause,
    #[serde(skip)]
    at: Millis,
}

impl Difference {
    pub fn new(kind: Rule, detail: impl Into<String>) -> Box<Difference> {
        Box::new(Difference { detail: detail.into(), ..Difference::default() }).under(kind)
    }

    pub fn under(mut self: Box<Self>, kind: Rule) -> Box<Self> {
        self.kind = kind;
        self.rule = kind.words();
        self.area = Area::of(kind);
        self
    }

    pub fn showing(mut self: Box<Self>, symptom: Symptom) -> Box<Self> {
        self.symptom = symptom;
        self
    }

    pub fn is(&self, kind: Rule, symptom: Symptom) -> bool {
        self.kind == kind && self.symptom == symptom
    }

    /// Among keys that were sent together, a skipped or unwanted reply moves the blame. It cannot fake these rules.
    pub fn is_certain(&self) -> bool {
        self.confirmed || matches!(self.kind, Rule::Clear | Rule::GameOver | Rule::AfterEnd | Rule::Format)
    }

    /// Whether it happened in this case.
    pub fn shows(&self, case: Case) -> bool {
        match (case, &self.step) {
            (Case::Beat(trial), _) => self.symptom == Symptom::Beat(trial),
            (Case::TwoGames, _) => self.symptom == Symptom::Shared,
            (Case::StartWith(shape), _) => self.kind == Rule::Start && self.tiles.starts_with(shape.letter()),
            (_, None) => false,
            (Case::SilenceAfter(cause), Some(step)) => self.kind == Rule::AfterEnd && step.cause == cause,
            _ if self.kind == Rule::AfterEnd => false,
            (Case::Distance(_), Some(step)) => self.kind == Rule::DropDistance && case.is_shown_by(step),
            (Case::Spawn(_), Some(step)) => self.kind == Rule::Next && case.is_shown_by(step),
            _ if matches!(self.kind, Rule::DropDistance | Rule::Next) && self.passed => false,
            (_, Some(step)) => case.is_shown_by(step),
        }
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
        let mut last = Vec::new();
        for entry in tracker.entries() {
            last.push(Played { cause: entry.step.cause, at: entry.sent });
            if entry.step.locks() {
                self.keys.push(std::mem::take(&mut last));
            }
        }
        let causes = last.iter().map(|played| played.cause).chain(tracker.pending().map(|step| step.cause));
        let keys = causes.map(|cause| if let Cause::Key(key) = cause { key } else { Move::Down });
        self.last_piece = Some((tracker.engine.view().live.piece.shape, keys.collect()));
        // After a lock the picture shows a piece that has had no keys yet.
        self.keys.extend(tracker.entries().next().map(|_| last));
        self.tiles = tracker.tiles.iter().map(|shape| shape.letter()).collect();
        self
    }

    /// Adds the game so far, in which no message was due, but one left the client with `received`.
    pub fn unasked(mut self: Box<Self>, tracker: &Tracker, received: Screen) -> Box<Self> {
        self.picture = picture::draw(tracker.screen, tracker.screen, received);
        self.after(tracker)
    }

    /// Adds the game so far, then `step`, which should not have left the client with `received`.
    pub fn at(self: Box<Self>, tracker: &Tracker, step: &Step, received: Screen) -> Box<Self> {
        let mut this = self.after(tracker);
        let at = tracker.entries().last().map_or(0, |last| last.sent);
        let ignored = tracker.pending().take_while(|earlier| earlier.change.is_none() && earlier.cause != step.cause);
        let causes = ignored.map(|earlier| earlier.cause).filter(|_| step.cause != Cause::Tick).chain([step.cause]);
        let mut last = this.keys.pop().unwrap_or_default();
        last.extend(causes.map(|cause| Played { cause, at }));
        this.keys.push(last);
        this.tiles.extend(step.locks().then(|| step.after.view().next.letter()));
        this.expected = step.change.map(|change| expected(change, &step.after));
        this.picture = picture::draw(tracker.screen, Screen::of(&step.after), received);
        this.step = Some(step.clone());
        this
    }

    /// The game as a replay file. `None` if no game had started.
    pub fn replay(&self) -> Option<Vec<u8>> {
        let setup = Setup::new(Ruleset::Classic, Pieces::List(self.tiles.parse().ok()?));
        let (mut file, mut last_tick, mut now) = (ReplayWriter::start(), 0, 0);
        file.start_game(None, None, false, &setup.to_string());
        for played in self.keys.iter().flatten() {
            match played.cause {
                Cause::Tick => (last_tick, now) = (last_tick + TICK, last_tick + TICK),
                Cause::Key(key) => {
                    // The replay's ticks come on the exact beat, and each key must stay between the same two.
                    now = played.at.clamp(now, last_tick + TICK - 1);
                    file.input(now, &Input::Key(Key::Move(key)));
                }
            }
        }
        file.end_game(&GameResult { ms: Some(now), ..GameResult::default() }, None);
        file.end();
        Some(file.take())
    }
}
