//! All that decides a game, besides its inputs.

use std::ops::RangeInclusive;

use crate::rules::srs::MAX_LEVEL;
use crate::rules::{Board, Ruleset, Shape, TileList, Tiles};

const GOAL_ROWS: RangeInclusive<u32> = 1..=1000;

/// Plain data, which [`Setup::check`] judges. A request is a `Setup<Option<Pieces>>`, since it may leave the pieces to
/// the server.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup<P = Pieces> {
    pub rules: Rules,
    pub goal: Goal,
    pub pieces: P,
    pub board: Board,
    pub gravity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Classic,
    Srs { level: u8, hold: Option<Shape> },
}

/// What ends a game, besides a top-out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Endless,
    /// A sprint: clearing this many rows.
    Rows(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pieces {
    Seed(u64),
    List(TileList),
}

/// Each names the parameter that is at fault.
#[derive(Debug, PartialEq)]
pub enum BadSetup {
    OutOfRange(&'static str),
    NeedsSrs(&'static str),
}

impl<P> Setup<P> {
    /// An ordinary game: an empty board, gravity, level 1 and no goal.
    pub fn new(ruleset: Ruleset, pieces: P) -> Setup<P> {
        let rules = match ruleset {
            Ruleset::Classic => Rules::Classic,
            Ruleset::Srs => Rules::Srs { level: 1, hold: None },
        };
        Setup { rules, goal: Goal::Endless, pieces, board: Board::default(), gravity: true }
    }

    pub fn check(&self) -> Result<(), BadSetup> {
        if matches!(self.rules, Rules::Srs { level, .. } if !(1..=MAX_LEVEL).contains(&level)) {
            return Err(BadSetup::OutOfRange("level"));
        }
        match self.goal {
            Goal::Rows(rows) if !GOAL_ROWS.contains(&rows) => Err(BadSetup::OutOfRange("goal")),
            Goal::Rows(_) if self.rules == Rules::Classic => Err(BadSetup::NeedsSrs("goal")),
            Goal::Rows(_) | Goal::Endless => Ok(()),
        }
    }

    pub fn ruleset(&self) -> Ruleset {
        match self.rules {
            Rules::Classic => Ruleset::Classic,
            Rules::Srs { .. } => Ruleset::Srs,
        }
    }

    pub fn with_pieces<Q>(&self, pieces: Q) -> Setup<Q> {
        Setup { rules: self.rules, goal: self.goal, pieces, board: self.board, gravity: self.gravity }
    }
}

impl Setup {
    /// The pieces, in the order in which the game deals them.
    pub fn tiles(&self) -> Tiles {
        match (&self.pieces, self.ruleset()) {
            (Pieces::List(list), _) => Tiles::list(list.clone()),
            (&Pieces::Seed(seed), Ruleset::Classic) => Tiles::uniform(seed),
            (&Pieces::Seed(seed), Ruleset::Srs) => Tiles::bags(seed),
        }
    }
}
