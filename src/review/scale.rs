//! From the gap between two lines of play to a loss. Gaps are in the network's unit, of which a row of attack is [`ROW`].
//!
//! The search is not exact, and it has a style. So its word alone makes no mistake: that also takes a fault.

use super::fault::Fault;
use super::grade::Loss;
use super::lookahead::pieces_to_finish;
use super::openers::Opener;
use super::outcome::Outcome;
use super::sight::{Aim, Sight};
use crate::bots::expert::beam::{Line, Values};
use crate::bots::expert::inputs::Waits;
use crate::bots::expert::network::{Network, ROW};

/// How much worse the `own` line is than the `best`. Once the finish is in sight, only the pieces up to it count.
pub fn gap(sight: &Sight, own: &Line, best: &Line) -> i32 {
    match pieces_to_finish(sight, best).filter(|_| !own.tops_out()) {
        Some(least) => {
            let pieces = pieces_to_finish(sight, own).unwrap_or(own.landings.len() + 1);
            2 * ROW * (pieces as i32 - least as i32)
        }
        None => best.score() - own.score(),
    }
}

/// The gap from which a placement with this fault is a mistake. One without a fault only comes near to that.
pub fn tolerance(sight: &Sight, fault: Option<Fault>, played: &Outcome, best: &Outcome) -> i32 {
    let opener = Opener::of(sight, &played.field);
    let is_forced = best.adds_holes && !best.roofs_a_slot && best.covered >= played.covered;
    // To skim a row off the top is an ordinary move, even if it covers a cell for a while.
    let covers = fault.is_some_and(Fault::covers_cells) && !played.clears;
    let half_rows = match sight.aim {
        _ if opener == Some(Opener::Known) => 20,
        Aim::Attack if !covers => 12,
        Aim::Attack if opener == Some(Opener::FirstBag) => 8,
        Aim::Attack if opener == Some(Opener::SecondBag) || is_forced || played.roofs_a_slot => 5,
        Aim::Attack => 1,
        // Over five previews the search gains much by clearing rows early, and it is as sound to build for four.
        Aim::Rows if fault.is_none() && !sight.is_classic() => 24,
        Aim::Rows | Aim::Dig if !covers || is_forced => 8,
        // These values charge for an overhang even if the next piece slides under it.
        Aim::Rows | Aim::Dig => 2,
    };
    half_rows * ROW / 2
}

/// How the player stands after the best line, by the network's rating. A top-out costs that 60 rows.
pub struct Chances {
    /// Of saving the game, in thousandths.
    pub hope: u16,
    /// How far the rating is below that of a safe game.
    danger: i32,
}

impl Chances {
    pub fn of(best: &Line) -> Chances {
        if best.tops_out() {
            return Chances { hope: 0, danger: 0 };
        }
        let rating = if best.end.is_finished() { 0 } else { Network::built_in().rate(&best.end, Waits::UNKNOWN) };
        let hope = (1000 * (rating + 55 * ROW) / (35 * ROW)).clamp(0, 1000) as u16;
        Chances { hope, danger: (-rating).max(0) }
    }

    pub fn loss(&self, gap: i32, tolerance: i32, fault: Option<Fault>) -> Loss {
        let (row, tolerance, mistake) = (i64::from(ROW), i64::from(tolerance), i64::from(Loss::MISTAKE.0));
        // In danger the ratings lie further apart, so the same gap means less.
        let gap = i64::from(gap) * 10 * row / (10 * row + i64::from(self.danger));
        let loss = match fault {
            _ if gap < tolerance => mistake * gap * gap / (tolerance * tolerance),
            None => mistake - 1,
            Some(fault) => {
                // The network has never met wide overhangs, and makes too little of them.
                let overhang = if let Fault::Covers { holes } = fault { holes.saturating_sub(2).min(8) } else { 0 };
                let excess = gap - tolerance + row * i64::from(overhang);
                // About seven rows more make a blunder, which shows when the expert plays on from both placements.
                mistake + (1000 - mistake) * excess / (excess + 48 * row)
            }
        };
        Loss((loss * i64::from(self.hope) / 1000) as u16)
    }
}
