//! All that decides a game, besides its inputs.

use crate::rules::srs::{Goal, MAX_LEVEL, MatchTerms};
use crate::rules::{Board, Ruleset, Shape, TileList, Tiles};

/// Plain data, which [`Setup::check`] judges. A request is a `Setup<Option<Pieces>>`, since it may leave the pieces to
/// the server.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup<P = Pieces> {
    pub rules: Rules,
    pub goal: Goal,
    pub terms: MatchTerms,
    pub pieces: P,
    pub board: Board,
    pub gravity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Classic,
    Srs { level: u8, hold: Option<Shape> },
}

impl Goal {
    /// The parameter that asks for it, and that parameter's value.
    pub fn parameter(self) -> Option<(&'static str, u32)> {
        match self {
            Goal::Endless => None,
            Goal::Rows(rows) => Some(("goal", rows)),
            Goal::Cheese(rows) => Some(("cheese", rows)),
            Goal::Seconds(seconds) => Some(("seconds", seconds)),
            Goal::Rise(gap) => Some(("rise", gap)),
        }
    }

    /// Whether it makes sense only where time passes.
    pub fn needs_clock(self) -> bool {
        matches!(self, Goal::Seconds(_) | Goal::Rise(_))
    }

    pub fn can_finish(self) -> bool {
        !matches!(self, Goal::Endless | Goal::Rise(_))
    }

    fn is_in_range(self) -> bool {
        match self {
            Goal::Endless => true,
            Goal::Rows(rows) | Goal::Cheese(rows) => (1..=1000).contains(&rows),
            Goal::Seconds(seconds) => (1..=3600).contains(&seconds),
            Goal::Rise(gap) => (100..=60_000).contains(&gap),
        }
    }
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
    /// A goal, on the terms of a match.
    SoloOnly(&'static str),
}

impl<P> Setup<P> {
    /// An ordinary game: an empty board, gravity, level 1 and no goal.
    pub fn new(ruleset: Ruleset, pieces: P) -> Setup<P> {
        let rules = match ruleset {
            Ruleset::Classic => Rules::Classic,
            Ruleset::Srs => Rules::Srs { level: 1, hold: None },
        };
        Setup { rules, goal: Goal::Endless, terms: MatchTerms::Plain, pieces, board: Board::default(), gravity: true }
    }

    pub fn check(&self) -> Result<(), BadSetup> {
        if matches!(self.rules, Rules::Srs { level, .. } if !(1..=MAX_LEVEL).contains(&level)) {
            return Err(BadSetup::OutOfRange("level"));
        }
        let (is_classic, is_league) = (self.rules == Rules::Classic, self.terms == MatchTerms::League);
        match self.goal.parameter() {
            Some((name, _)) if !self.goal.is_in_range() => Err(BadSetup::OutOfRange(name)),
            Some((name, _)) if is_classic => Err(BadSetup::NeedsSrs(name)),
            Some((name, _)) if is_league => Err(BadSetup::SoloOnly(name)),
            None if is_classic && is_league => Err(BadSetup::NeedsSrs("terms=league")),
            _ => Ok(()),
        }
    }

    pub fn ruleset(&self) -> Ruleset {
        match self.rules {
            Rules::Classic => Ruleset::Classic,
            Rules::Srs { .. } => Ruleset::Srs,
        }
    }

    pub fn with_pieces<Q>(&self, pieces: Q) -> Setup<Q> {
        Setup {
            rules: self.rules,
            goal: self.goal,
            terms: self.terms,
            pieces,
            board: self.board,
            gravity: self.gravity,
        }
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
