//! What the first placement of a line of play does to the board.

use std::array::from_fn;

use super::sight::Sight;
use crate::bots::COLUMNS;
use crate::bots::expert::beam::Line;
use crate::bots::expert::field::{Field, height};
use crate::bots::expert::landings::each_landing;
use crate::bots::expert::slots::best_slot;
use crate::bots::expert::state::State;
use crate::rules::Shape;

/// Only an I fills a well of this depth without a hole.
const DEEP: u8 = 3;

pub struct Outcome {
    pub field: Field,
    /// Of the stack, with the rows that rise.
    pub height: u8,
    /// Whether the piece stands out above the stack.
    pub is_highest: bool,
    pub clears: bool,
    pub risen: u8,
    pub dug: u8,
    pub finishes: bool,
    pub tops_out_at_once: bool,
    /// Within the previews.
    pub tops_out: bool,
    /// The empty cells that lose the sky.
    pub covered: u32,
    /// Whether there are more holes than before.
    pub adds_holes: bool,
    /// Whether all that it covers is room for a T-spin.
    pub roofs_a_slot: bool,
    pub blocks_well: bool,
    /// Whether it lies over the hole of the top garbage row, and whether that was open.
    pub buries_garbage: bool,
    pub blocks_garbage: bool,
    /// Whether it lies over the highest of the player's own holes.
    pub buries_a_hole: bool,
    /// The next piece, if neither that nor the held one can land without covering a cell.
    pub misfit: Option<Shape>,
    pub adds_a_second_well: bool,
}

impl Outcome {
    pub fn of(sight: &Sight, line: &Line) -> Outcome {
        let (before, pieces) = sight.start();
        let (landing, mut after, mut placed) = (line.landings[0], before, before.field);
        let survives = after.lock(landing, pieces[0]).is_some();
        let cleared = placed.place(landing);

        // The piece's cells that no clear takes away, and the empty ones under them.
        let mut cells = [0u32; COLUMNS];
        for (right, up) in landing.form().cells {
            cells[usize::from(landing.x) + right] |= 1 << (landing.y + up) & !cleared;
        }
        let gaps: [u32; COLUMNS] = from_fn(|x| {
            let open = cells[x].wrapping_sub(1) & !cells[x] & !cleared & u32::MAX << before.field.heights[x];
            if cells[x] == 0 { 0 } else { open.count_ones() }
        });
        let lies_over = |(x, y): (usize, u8)| cells[x] >> y != 0;
        let is_beside = |x: usize, pit: u8| gaps[x] == 0 || gaps[x] == 1 && x.abs_diff(pit.into()) == 1;
        let slot = best_slot(&after.field).filter(|slot| slot.has_roof && slot.rows > 0);
        let fits = |shape| fits_cleanly(&after.field, shape);
        Outcome {
            field: after.field,
            height: after.field.highest() + after.risen,
            is_highest: cells.iter().any(|&cells| height(cells) > before.field.highest()),
            clears: cleared != 0,
            risen: after.risen,
            dug: before.garbage - after.garbage,
            finishes: after.is_finished(),
            tops_out_at_once: !survives || line.tops_out() && line.landings.len() == 1,
            tops_out: line.tops_out(),
            covered: gaps.iter().sum(),
            adds_holes: after.field.hole_count() > before.field.hole_count(),
            roofs_a_slot: slot.is_some_and(|slot| (0..COLUMNS).all(|x| is_beside(x, slot.landing.x + 1))),
            blocks_well: (0..COLUMNS).any(|x| gaps[x] >= 2 && rows_that_lack_only(&before.field, x) >= 2),
            buries_garbage: garbage_hole(&before).is_some_and(lies_over),
            blocks_garbage: garbage_hole(&before).is_some_and(|(x, y)| gaps[x] > 0 && before.field.heights[x] <= y),
            buries_a_hole: highest_hole(&before).is_some_and(lies_over),
            misfit: pieces.get(1).copied().filter(|&next| !fits(next) && (sight.is_classic() || !fits(after.spare))),
            adds_a_second_well: deep_wells(&after.field) > deep_wells(&before.field).max(1),
        }
    }
}

fn fits_cleanly(field: &Field, shape: Shape) -> bool {
    let mut fits = false;
    each_landing(field, shape, |landing| {
        let mut after = *field;
        fits |= field.covered_by(landing) == 0 || after.place(landing) != 0;
    });
    fits
}

fn rows_that_lack_only(field: &Field, well: usize) -> u32 {
    let others = (0..COLUMNS).filter(|&x| x != well).fold(u32::MAX, |full, x| full & field.columns[x]);
    (others >> field.heights[well]).count_ones()
}

fn deep_wells(field: &Field) -> usize {
    (0..COLUMNS).filter(|&x| field.well_depth(x) >= DEEP).count()
}

/// The column and the row of the hole in the top garbage row.
fn garbage_hole(state: &State) -> Option<(usize, u8)> {
    let y = state.garbage.checked_sub(1)?;
    Some((state.field.columns.iter().position(|column| column >> y & 1 == 0)?, y))
}

/// Above the garbage.
fn highest_hole(state: &State) -> Option<(usize, u8)> {
    let (x, top) = state.field.holes().map(height).into_iter().enumerate().max_by_key(|&(_, top)| top)?;
    (top > state.garbage).then(|| (x, top - 1))
}
