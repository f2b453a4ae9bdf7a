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

/// The gap from which a placement with this fault is a mistake.
pub fn tolerance(sight: &Sight, fault: Fault, opener: Option<Opener>, played: &Outcome, best: &Outcome) -> i32 {
    let is_forced = best.adds_holes && !best.roofs_a_slot && best.covered >= played.covered;
    let usual = match sight.aim {
        // To skim a row off the top is an ordinary move, even if it covers a cell for a while.
        _ if !fault.covers_cells() || played.clears => 4 * ROW,
        Aim::Attack if is_forced || played.roofs_a_slot || opener == Some(Opener::SecondBag) => 5 * ROW / 2,
        Aim::Attack => ROW / 2,
        Aim::Rows | Aim::Dig if is_forced => 4 * ROW,
        // These values charge for an overhang even if the next piece slides under it.
        Aim::Rows | Aim::Dig => ROW,
    };
    match opener {
        Some(Opener::Known) => 4 * ROW,
        Some(Opener::FirstBag) => usual.max(3 * ROW / 2),
        Some(Opener::SecondBag) | None => usual,
    }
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

    /// `tolerance` is `None` for a placement without a fault.
    pub fn loss(&self, aim: Aim, gap: i32, tolerance: Option<i32>, opener: Option<Opener>) -> Loss {
        let (row, mistake) = (i64::from(ROW), i64::from(Loss::MISTAKE.0));
        // In danger the ratings lie further apart, so the same gap means less.
        let mut gap = i64::from(gap) * 10 * row / (10 * row + i64::from(self.danger));
        if matches!(opener, Some(Opener::Known | Opener::FirstBag)) {
            gap /= 3;
        }
        // For a clean stack, the search clears rows as soon as it can, and it is as sound to build for four.
        let inaccuracy = if aim == Aim::Rows { 9 * row } else { 9 * row / 2 };
        let of_style = (i64::from(Loss::INACCURACY.0) * gap / inaccuracy).min(mistake - 1);
        let loss = match tolerance.map(i64::from) {
            None => of_style,
            Some(tolerance) if gap < tolerance => of_style.max(mistake * gap * gap / (tolerance * tolerance)),
            // About seven rows more make a blunder, which shows when the expert plays on from both placements.
            Some(tolerance) => mistake + (1000 - mistake) * (gap - tolerance) / (gap - tolerance + 48 * row),
        };
        Loss((loss * i64::from(self.hope) / 1000) as u16)
    }
}
