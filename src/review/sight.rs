//! All that the review knows when it judges a piece.

use serde::{Deserialize, Serialize};

use crate::bots::expert::state::{RowsLeft, State};
use crate::bots::{Placement, Position};
use crate::engine::{Goal, Setup};
use crate::rules::srs::Pose;
use crate::rules::{Board, Ruleset, Shape, classic};

/// What a game is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// The clears that send rows, which are also those that score.
    #[default]
    Attack,
    /// Any rows, from a stack that stays clean.
    Rows,
    /// Garbage rows, with few pieces.
    Dig,
}

impl Aim {
    pub fn of(setup: &Setup) -> Aim {
        match (setup.ruleset(), setup.goal) {
            (Ruleset::Classic, _) | (_, Goal::Rows(_)) => Aim::Rows,
            (_, Goal::Cheese(_) | Goal::Rise(_)) => Aim::Dig,
            (_, Goal::Endless | Goal::Seconds(_)) => Aim::Attack,
        }
    }
}

/// What the player could see, with the live piece where it enters.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub position: Position,
    pub aim: Aim,
    /// Until a sprint or a cheese race is finished.
    pub rows_left: Option<u16>,
    pub was_attacked: bool,
    /// How many pieces have locked since the board was last empty.
    pub since_empty: Option<u64>,
}

impl Sight {
    /// Where a search starts, and the pieces that it may take.
    pub fn start(&self) -> (State, Vec<Shape>) {
        let (mut state, mut pieces) = State::of(&self.position, self.was_attacked);
        state.goal = self.rows_left.map(if self.aim == Aim::Dig { RowsLeft::Garbage } else { RowsLeft::Any });
        if self.is_classic() {
            // There is no hold, and no clear keeps the waiting rows from rising.
            pieces.insert(0, state.spare);
            state.risen = std::mem::take(&mut state.incoming);
        }
        (state, pieces)
    }

    pub fn is_classic(&self) -> bool {
        matches!(self.position.live, Placement::Classic(_))
    }

    pub fn needs_hold(&self, shape: Shape) -> bool {
        shape != self.position.live.piece().shape
    }
}

/// Where a piece enters, whether it fits or not.
pub fn entry(ruleset: Ruleset, shape: Shape, board: &Board) -> Placement {
    match ruleset {
        Ruleset::Classic => Placement::Classic(classic::spawn(shape)),
        Ruleset::Srs => Placement::Srs(Pose::enter(shape, board).unwrap_or_else(|overlapping| overlapping)),
    }
}
