//! The two rulesets behind one type.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::srs::Srs;
use super::{Board, Change, Classic, Ending, Garbage, Ignored, Live, Move, Tiles, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruleset {
    Classic,
    Srs,
}

/// How a game starts. Classic rules have no level or goal.
pub struct Setup {
    pub board: Board,
    pub tiles: Tiles,
    pub gravity: bool,
    pub level: u8,
    pub goal: Option<u32>,
    /// Only in a match.
    pub garbage: Option<Box<Garbage>>,
}

impl Setup {
    /// An ordinary solo game.
    pub fn new(tiles: Tiles) -> Setup {
        Setup { board: Board::default(), tiles, gravity: true, level: 1, goal: None, garbage: None }
    }
}

impl Ruleset {
    pub fn random_tiles(self, seed: u64) -> Tiles {
        match self {
            Ruleset::Classic => Tiles::uniform(seed),
            Ruleset::Srs => Tiles::bags(seed),
        }
    }

    pub fn start(self, setup: Setup) -> Rules {
        match self {
            Ruleset::Classic => Rules::Classic(Classic::new(setup.board, setup.tiles).with(setup.garbage)),
            Ruleset::Srs => Rules::Srs(Srs::new(setup)),
        }
    }
}

/// A game in progress. Times are time played.
#[derive(Clone, Debug)]
pub enum Rules {
    Classic(Classic),
    Srs(Srs),
}

impl Rules {
    pub fn play(&mut self, key: Move, now: Duration) -> Result<Change, Ignored> {
        match self {
            Rules::Classic(game) => game.play(key),
            Rules::Srs(game) => game.play(key, now),
        }
    }

    /// When the rules want their next tick, if not on the steady classic beat.
    pub fn due(&self) -> Option<Duration> {
        match self {
            Rules::Classic(_) => None,
            Rules::Srs(game) => game.due(),
        }
    }

    pub fn tick(&mut self, now: Duration) -> Option<Change> {
        match self {
            Rules::Classic(game) => game.play(Move::Down).ok(),
            Rules::Srs(game) => game.tick(now),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        match self {
            Rules::Classic(game) => game.is_over().then_some(Ending::ToppedOut),
            Rules::Srs(game) => game.ending(),
        }
    }

    pub fn garbage(&mut self) -> Option<&mut Garbage> {
        match self {
            Rules::Classic(game) => game.garbage(),
            Rules::Srs(game) => game.garbage.as_deref_mut(),
        }
    }

    pub fn live(&self) -> Live {
        match self {
            Rules::Classic(game) => game.live(),
            Rules::Srs(game) => game.live(),
        }
    }

    pub fn view(&self) -> View {
        match self {
            Rules::Classic(game) => game.view(),
            Rules::Srs(game) => game.view(),
        }
    }
}
