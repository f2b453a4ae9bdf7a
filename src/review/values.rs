//! What the search plays for where attack is no gain. The unit is that of the network's ratings.

use crate::bots::COLUMNS;
use crate::bots::expert::beam::Values;
use crate::bots::expert::field::{Field, height};
use crate::bots::expert::inputs::Waits;
use crate::bots::expert::state::State;

/// A stack without holes on which any piece fits. It may keep one well open, and so build for four rows or not.
pub struct Stacking;

/// Garbage rows dug, and little in the way of the next holes.
pub struct Digging;

impl Values for Stacking {
    fn reward(&self, before: &State, _: &State, _: u8) -> i32 {
        if before.is_finished() { 1000 } else { 0 }
    }

    fn rate(&self, state: &State, _: Waits) -> i32 {
        if state.is_finished() {
            return 0;
        }
        let holes = state.field.holes();
        let rows = holes.iter().fold(0, |rows, holes| rows | holes);
        let cells: u32 = holes.iter().map(|holes| holes.count_ones()).sum();
        let cover: u32 = (0..COLUMNS)
            .filter(|&x| holes[x] != 0)
            .map(|x| (state.field.columns[x] >> height(holes[x])).count_ones().min(6))
            .sum();
        -(1500 * rows.count_ones() as i32
            + 400 * cells as i32
            + 150 * cover as i32
            + roughness(&state.field)
            + danger(state))
    }
}

impl Values for Digging {
    fn reward(&self, before: &State, after: &State, _: u8) -> i32 {
        if before.is_finished() { 1000 } else { 1500 * i32::from(before.garbage - after.garbage) }
    }

    fn rate(&self, state: &State, _: Waits) -> i32 {
        if state.is_finished() {
            return 0;
        }
        let Field { columns, .. } = state.field;
        let holes = state.field.holes();
        let garbage = (1u32 << state.garbage) - 1;
        let mut cost = 0;
        let mut counted = garbage;
        for (y, weight) in (0..state.garbage).rev().zip([100, 60, 35, 20]) {
            let mut rows = 0;
            let mut pending = 1u32 << y;
            while pending != 0 {
                let row = pending.trailing_zeros();
                pending &= pending - 1;
                for x in 0..COLUMNS {
                    if holes[x] >> row & 1 == 1 {
                        let over = columns[x] >> row << row & !counted & !rows;
                        rows |= over;
                        pending |= over;
                    }
                }
            }
            counted |= rows;
            let empty: u32 = columns.iter().map(|column| (!column & rows).count_ones()).sum();
            cost += weight * (400 * rows.count_ones() as i32 + 100 * empty as i32) / 100;
        }
        let own = holes.iter().fold(0, |rows, holes| rows | holes) & !garbage;
        -(cost + 300 * own.count_ones() as i32 + roughness(&state.field) * 50 / 100 + danger(state))
    }
}

/// Steps between neighbouring columns, apart from those into the lowest.
fn roughness(Field { heights, .. }: &Field) -> i32 {
    let well = (0..COLUMNS).min_by_key(|&x| heights[x]).unwrap_or(0);
    let mut cost = 0;
    let mut last: Option<u8> = None;
    for x in (0..COLUMNS).filter(|&x| x != well) {
        let step = last.map_or(0, |last| i32::from(last.abs_diff(heights[x])));
        cost += 80 * step + 15 * step * step.min(6);
        last = Some(heights[x]);
        let beside = |x: usize| heights.get(x).copied().unwrap_or(u8::MAX);
        let depth = beside(x.wrapping_sub(1)).min(beside(x + 1)).saturating_sub(heights[x]);
        cost += match depth {
            0 | 1 => 0,
            2 => 150,
            _ => 200 * i32::from(depth),
        };
    }
    cost
}

fn danger(state: &State) -> i32 {
    let highest = i32::from(state.field.heights.into_iter().fold(0, u8::max) + state.risen + state.incoming);
    20 * highest + 40 * (highest - 11).max(0).pow(2)
}
