//! What the search plays for where attack is no gain. The unit is that of the network's ratings.

use crate::bots::COLUMNS;
use crate::bots::evaluation::{EMPTY_COST, cost};
use crate::bots::expert::beam::Values;
use crate::bots::expert::field::Field;
use crate::bots::expert::form::GridLanding;
use crate::bots::expert::inputs::Waits;
use crate::bots::expert::network::ROW;
use crate::bots::expert::state::State;

/// For each piece that a finished game spares. It outweighs any tidiness on the way.
const SPARED_PIECE: i32 = 20 * ROW;
/// Up to this height, it is safe to build.
const SAFE_HEIGHT: i32 = 12;

/// A clean stack, by the features that `hard` rates. While it is low it may keep one well open, in any column.
pub struct Stacking;

impl Values for Stacking {
    fn reward(&self, before: &State, landing: GridLanding, after: &State, _: u8) -> i32 {
        if before.is_finished() {
            return SPARED_PIECE;
        }
        let cells = |state: &State| state.field.columns.iter().map(|column| column.count_ones() as i32).sum::<i32>();
        let rows = (cells(before) + 4 - cells(after)) / COLUMNS as i32;
        // The height of the piece's middle, in half rows.
        let height = 2 * landing.y + landing.form().cells[0].1;
        80 * rows * rows - 50 * i32::from(height)
    }

    fn rate(&self, state: &State, _: Waits) -> i32 {
        if state.is_finished() {
            return 0;
        }
        let well = Some(lowest_column(&state.field)).filter(|_| excess_height(state) == 0);
        // A hole then costs about as much as it does the network.
        (EMPTY_COST - cost(&state.field.stack(), well)) / 5 - 20 * excess_height(state).pow(2)
    }
}

/// Garbage rows dug, and little in the way of the next ones. Of the numbers tried, these dug `cheese=100` with the fewest
/// pieces, and a piece is worth about 700.
pub struct Digging;

impl Values for Digging {
    fn reward(&self, before: &State, _: GridLanding, after: &State, _: u8) -> i32 {
        if before.is_finished() { SPARED_PIECE } else { 1500 * i32::from(before.garbage - after.garbage) }
    }

    fn rate(&self, state: &State, _: Waits) -> i32 {
        if state.is_finished() {
            return 0;
        }
        let (field, holes) = (&state.field, state.field.holes());
        let garbage = (1u32 << state.garbage) - 1;
        let (mut counted, mut digging) = (garbage, 0);
        for (y, weight) in (0..state.garbage).rev().zip([200, 120, 70, 40]) {
            let rows = rows_in_the_way(field, &holes, y, counted);
            let empty: u32 = field.columns.iter().map(|column| (!column & rows).count_ones()).sum();
            digging += weight * (4 * rows.count_ones() + empty) as i32;
            counted |= rows;
        }
        let holed = holes.iter().fold(0, |rows, holes| rows | holes) & !garbage;
        let height = i32::from(state.field.highest());
        -(digging + 600 * holed.count_ones() as i32 + roughness(field) + 40 * height + 80 * excess_height(state).pow(2))
    }
}

/// The rows that must be cleared before row `y` can be: those over its holes, those over theirs, and so on.
fn rows_in_the_way(field: &Field, holes: &[u32; COLUMNS], y: u8, counted: u32) -> u32 {
    let (mut rows, mut pending) = (0, 1u32 << y);
    while pending != 0 {
        let row = pending.trailing_zeros();
        pending &= pending - 1;
        for x in (0..COLUMNS).filter(|&x| holes[x] >> row & 1 == 1) {
            let over = field.columns[x] >> row << row & !counted & !rows;
            rows |= over;
            pending |= over;
        }
    }
    rows
}

/// Steps and wells, as if the lowest column were not there.
fn roughness(field: &Field) -> i32 {
    let lowest = lowest_column(field);
    let (mut cost, mut last) = (0, None);
    for x in (0..COLUMNS).filter(|&x| x != lowest) {
        let step = last.replace(field.heights[x]).map_or(0, |last: u8| i32::from(last.abs_diff(field.heights[x])));
        let well = match field.well_depth(x) {
            0 | 1 => 0,
            2 => 270,
            depth => 360 * i32::from(depth),
        };
        cost += 144 * step + 27 * step * step.min(6) + well;
    }
    cost
}

fn lowest_column(field: &Field) -> usize {
    (0..COLUMNS).min_by_key(|&x| field.heights[x]).unwrap_or(0)
}

fn excess_height(state: &State) -> i32 {
    (i32::from(state.field.highest() + state.risen + state.incoming) - SAFE_HEIGHT).max(0)
}
