//! What is wrong with a placement, as a fact that can be checked on the board.

use std::fmt;

use serde::{Serialize, Serializer};

use super::outcome::Outcome;
use super::sight::{Aim, Sight};
use crate::rules::Shape;

/// From this height on, garbage has to be dug.
const HALF_HIGH: u8 = 10;
const NEAR_THE_TOP: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    TopsOut { risen: u8 },
    MissesTheFinish,
    BlocksTheGarbage,
    BlocksTheWell,
    Covers { holes: u32 },
    LetsRise { rows: u8 },
    LeavesNoRoom,
    BuriesTheGarbage,
    MissesGarbage,
    BuriesAHole,
    NoPlaceFor(Shape),
    SecondWell,
    Raises { height: u8 },
}

impl Fault {
    /// The gravest that the `played` placement has, beside the `best`.
    pub fn find(sight: &Sight, played: &Outcome, best: &Outcome) -> Option<Fault> {
        // A clear that only moves a hole is an ordinary way to dig.
        let covers = played.covered > 0 && played.adds_holes;
        let is_high = played.height >= NEAR_THE_TOP;
        let must_dig = sight.aim == Aim::Dig || played.height >= HALF_HIGH;
        let faults = [
            played.tops_out_at_once.then_some(Fault::TopsOut { risen: played.risen }),
            (best.finishes && !played.finishes).then_some(Fault::MissesTheFinish),
            (covers && played.blocks_garbage && !best.blocks_garbage).then_some(Fault::BlocksTheGarbage),
            (covers && played.blocks_well && !best.blocks_well).then_some(Fault::BlocksTheWell),
            covers.then_some(Fault::Covers { holes: played.covered }),
            (is_high && played.risen > best.risen).then_some(Fault::LetsRise { rows: played.risen }),
            played.tops_out.then_some(Fault::LeavesNoRoom),
            (must_dig && played.buries_garbage && !best.buries_garbage).then_some(Fault::BuriesTheGarbage),
            ((sight.aim == Aim::Dig || is_high) && played.dug < best.dug).then_some(Fault::MissesGarbage),
            (played.buries_a_hole && !best.buries_a_hole).then_some(Fault::BuriesAHole),
            played.misfit.filter(|_| best.misfit.is_none()).map(Fault::NoPlaceFor),
            (played.adds_a_second_well && !best.adds_a_second_well).then_some(Fault::SecondWell),
            (is_high && played.is_highest && played.height > best.height)
                .then_some(Fault::Raises { height: played.height }),
        ];
        faults.into_iter().flatten().next()
    }

    pub fn covers_cells(self) -> bool {
        matches!(self, Fault::BlocksTheGarbage | Fault::BlocksTheWell | Fault::Covers { .. })
    }
}

/// The piece is the subject of each.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Fault::TopsOut { risen: 0 } => write!(f, "tops out"),
            Fault::TopsOut { .. } => write!(f, "tops out as the waiting rows rise"),
            Fault::MissesTheFinish => write!(f, "misses a clear that finishes the game"),
            Fault::BlocksTheGarbage => write!(f, "covers the hole in the garbage"),
            Fault::BlocksTheWell => write!(f, "blocks the well"),
            Fault::Covers { holes: 1 } => write!(f, "covers a hole"),
            Fault::Covers { holes } => write!(f, "covers {holes} holes"),
            Fault::LetsRise { rows: 1 } => write!(f, "lets a waiting row rise"),
            Fault::LetsRise { rows } => write!(f, "lets {rows} waiting rows rise"),
            Fault::LeavesNoRoom => write!(f, "leaves no room for the pieces that come next"),
            Fault::BuriesTheGarbage => write!(f, "stacks over the next hole in the garbage"),
            Fault::MissesGarbage => write!(f, "misses a garbage row that could be cleared"),
            Fault::BuriesAHole => write!(f, "buries a hole deeper"),
            Fault::NoPlaceFor(shape) => write!(f, "leaves no place for the {} that comes next", shape.letter()),
            Fault::SecondWell => write!(f, "leaves a second well that only an I can fill"),
            Fault::Raises { height } => write!(f, "raises the stack to {height} rows"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub fault: Fault,
    /// The best placement is the same piece, one column to the side.
    pub is_one_off: bool,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.fault, if self.is_one_off { ", one column off: a misdrop?" } else { "" })
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
