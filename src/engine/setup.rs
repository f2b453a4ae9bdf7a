//! All that decides a game, besides its inputs.

use crate::rules::{Board, Ruleset, Shape, TileList};

/// A request is a `Setup<Option<Pieces>>`, since it may leave the pieces to the server.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup<P = Pieces> {
    pub rules: Rules,
    pub pieces: P,
    pub board: Board,
    pub gravity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Classic,
    Srs { level: u8, goal: Option<u32>, hold: Option<Shape> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pieces {
    Seed(u64),
    List(TileList),
}

impl Setup {
    /// An ordinary game: an empty board, gravity, and level 1.
    pub fn new(ruleset: Ruleset, pieces: Pieces) -> Setup {
        let rules = match ruleset {
            Ruleset::Classic => Rules::Classic,
            Ruleset::Srs => Rules::Srs { level: 1, goal: None, hold: None },
        };
        Setup { rules, pieces, board: Board::default(), gravity: true }
    }
}

impl<P> Setup<P> {
    pub fn with_pieces(&self, pieces: Pieces) -> Setup {
        Setup { rules: self.rules, pieces, board: self.board, gravity: self.gravity }
    }
}
