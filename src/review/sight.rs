//! All that the review knows when it judges a piece.

use serde::{Deserialize, Serialize};

use crate::bots::expert::state::{RowsLeft, State};
use crate::bots::{Landing, Placement, Position};
use crate::engine::{Goal, Setup};
use crate::rules::srs::{Pose, STEERING};
use crate::rules::{Board, Move, Ruleset, Shape, classic};

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// The clears that send rows, which are also those that score.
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
    /// Whether pieces land before a person can steer them.
    pub falls_at_once: bool,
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

    /// Where keys could have put the live piece, or the one that hold brings.
    pub fn landings(&self) -> Vec<Landing> {
        let mut landings = self.position.landings();
        if self.falls_at_once {
            let reached = self.along_the_stack();
            landings.retain(|landing| reached.iter().any(|placement| placement.piece() == landing.piece));
        }
        landings
    }

    /// Where a piece can get to if it drops after every key.
    fn along_the_stack(&self) -> Vec<Placement> {
        let Position { ref board, live, .. } = self.position;
        let landed = |placement: Placement| placement.moved(board, Move::Drop);
        let mut pending: Vec<_> = [live].into_iter().chain(self.position.spare()).filter_map(landed).collect();
        let mut reached = Vec::new();
        while let Some(from) = pending.pop() {
            if !reached.contains(&from) {
                reached.push(from);
                pending.extend(STEERING.iter().filter_map(|&key| landed(from.moved(board, key)?)));
            }
        }
        reached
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
