//! One key or tick, and what the engine makes of it.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::engine::{Engine, Input, Key, Pieces, Setup};
use crate::rules::{Change, Move, Piece, Ruleset, Shape, TileList, Turn, View};

pub const CW: Move = Move::Turn(Turn::Clockwise);
pub const CCW: Move = Move::Turn(Turn::Counterclockwise);
/// The keys that never lock a piece.
pub const STEERING: [Move; 4] = [Move::Left, Move::Right, CW, CCW];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Key(Move),
    Tick,
}

impl Cause {
    pub const LOCKING: [Cause; 3] = [Cause::Key(Move::Drop), Cause::Key(Move::Down), Cause::Tick];

    pub fn changes(self, engine: &Engine) -> bool {
        self.apply(&mut engine.clone()).is_some()
    }

    /// `None` if it is ignored.
    pub fn apply(self, engine: &mut Engine) -> Option<Change> {
        match self {
            Cause::Key(key) => engine.apply(engine.now(), &Input::Key(Key::Move(key))).ok(),
            Cause::Tick => engine.advance(engine.due()?),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Cause::Key(key) => Key::Move(key).fmt(f),
            Cause::Tick => f.write_str("tick"),
        }
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub cause: Cause,
    pub before: View,
    /// `None` if the key is ignored.
    pub change: Option<Change>,
    pub after: Engine,
    /// The y of each row that it removes, upper first.
    pub cleared: Vec<i8>,
}

impl Step {
    pub fn take(engine: &Engine, cause: Cause) -> Step {
        let mut after = engine.clone();
        let change = cause.apply(&mut after);
        let cleared = if change == Some(Change::Locked) { after.view().cleared.ys().collect() } else { Vec::new() };
        Step { cause, before: engine.view(), change, after, cleared }
    }

    /// Only the server knows which tile a lock draws.
    pub fn drawing(mut self, tile: Option<Shape>) -> Step {
        if let Some(tile) = tile.filter(|_| self.locks()) {
            self.after.replace_next(tile);
        }
        self
    }

    pub fn locks(&self) -> bool {
        self.change == Some(Change::Locked)
    }

    /// How far it takes the piece. `None` if it is ignored or locks.
    pub fn shift(&self) -> Option<(i8, i8)> {
        let (from, to) = (self.before.live.piece, self.after.view().live.piece);
        (self.change.is_some() && !self.locks()).then_some((to.x - from.x, to.y - from.y))
    }

    pub fn ends_game(&self) -> bool {
        self.after.ending().is_some()
    }
}

/// A shape and its orientation.
pub type Pose = (Shape, u8);

pub fn pose(piece: Piece) -> Pose {
    (piece.shape, piece.orientation)
}

/// A plain classic game that deals `tiles`.
pub fn setup(tiles: &[Shape]) -> Setup {
    Setup::new(Ruleset::Classic, TileList::new(tiles).map_or(Pieces::Seed(0), Pieces::List))
}
