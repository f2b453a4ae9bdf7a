//! How good a stack is to go on from.

use super::field::{Field, height};
use super::form::GridLanding;
use super::weights::Weights;
use crate::bots::stack::COLUMNS;
use crate::rules::Shape;

/// A pit one column wide, into which a T that points down could turn.
struct Slot {
    landing: GridLanding,
    has_roof: bool,
    rows: usize,
}

/// `raised` is how many rows of garbage will lift the field.
#[inline]
pub fn rate(field: &Field, raised: u8, holds_t: bool, weights: &Weights) -> i32 {
    let top = i32::from(field.heights.into_iter().fold(0, u8::max) + raised);
    let [each_row, past_10, past_15] = weights.height;
    let mut rating = each_row * top + past_10 * (top - 10).max(0) + past_15 * (top - 15).max(0);
    let mut field = *field;
    match best_slot(&field) {
        Some(Slot { has_roof: true, rows, landing }) => {
            rating += weights.slot[rows] + if holds_t { weights.slot_with_held_t } else { 0 };
            // The spin will take the roof's hole away, so what counts is the stack after it.
            if rows == 2 {
                field.place(landing);
                rating += best_slot(&field)
                    .map_or(0, |next| if next.has_roof { weights.slot } else { weights.notch }[next.rows]);
            }
        }
        Some(notch) => rating += weights.notch[notch.rows],
        None => {}
    }
    rating + rate_holes(&field, weights) + rate_surface(&field, weights)
}

#[inline]
fn best_slot(Field { columns, heights }: &Field) -> Option<Slot> {
    let mut pits =
        (1..COLUMNS - 1).fold(0u32, |pits, x| pits | u32::from(heights[x] < heights[x - 1].min(heights[x + 1])) << x);
    let mut best: Option<Slot> = None;
    while pits != 0 {
        let x = pits.trailing_zeros() as usize;
        pits &= pits - 1;
        let y = heights[x - 1].min(heights[x + 1]) - 1;
        let higher = columns[if heights[x - 1] > heights[x + 1] { x - 1 } else { x + 1 }] >> y;
        let has_roof = higher & 0b111 == 0b101;
        if has_roof || higher == 1 {
            let others = (0..COLUMNS)
                .fold(0b11, |full, other| if other.abs_diff(x) > 1 { full & columns[other] >> y } else { full });
            let rows = (others & 1) as usize + (others >> 1) as usize;
            if best.as_ref().is_none_or(|best| (best.has_roof, best.rows) < (has_roof, rows)) {
                let landing = GridLanding { shape: Shape::T, facing: 2, x: x as u8 - 1, y, spin: None };
                best = Some(Slot { landing, has_roof, rows });
            }
        }
    }
    best
}

#[inline]
fn rate_holes(Field { columns, heights }: &Field, weights: &Weights) -> i32 {
    // Adding 1 to a solid column carries through all of it.
    let mut holed = (0..COLUMNS).fold(0u32, |holed, x| holed | u32::from(columns[x] & (columns[x] + 1) != 0) << x);
    let (mut rating, mut rows) = (0, 0);
    while holed != 0 {
        let x = holed.trailing_zeros() as usize;
        holed &= holed - 1;
        let holes = !columns[x] & ((1 << heights[x]) - 1);
        let highest = height(holes);
        let is_open = |side: usize| heights.get(side).is_some_and(|&beside| beside < highest);
        rows |= holes;
        rating += weights.holes * holes.count_ones() as i32
            + weights.cover * i32::from((heights[x] - highest).min(6))
            + weights.overhangs * i32::from(is_open(x.wrapping_sub(1)) | is_open(x + 1));
    }
    rating + weights.rows_with_holes * rows.count_ones() as i32
}

#[inline]
fn rate_surface(Field { columns, heights }: &Field, weights: &Weights) -> i32 {
    let lowest = (0..COLUMNS).fold(usize::MAX, |lowest, x| lowest.min(usize::from(heights[x]) << 4 | x));
    let (well, floor) = (lowest & 15, lowest >> 4);
    let (mut others, mut outline) = (*columns, *heights);
    others[well] = u32::MAX;
    // The well takes a neighbour's height, so that only the step across it counts.
    outline[well] = heights[if well == 0 { 1 } else { well - 1 }];
    let ready = (others.into_iter().fold(u32::MAX, |full, column| full & column) >> floor & 0b1111).trailing_ones();
    let [one, two, three, four, further] = weights.steps;
    let step = |x: usize| {
        let rows = outline[x].abs_diff(outline[x + 1]);
        [0, one, two, three, four][usize::from(rows.min(4))] + further * i32::from(rows.saturating_sub(4))
    };
    (0..COLUMNS - 1).map(step).sum::<i32>()
        + weights.well_rows * ready as i32
        + weights.well_column[well.min(COLUMNS - 1 - well)]
}
