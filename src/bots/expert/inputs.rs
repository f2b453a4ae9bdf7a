//! What the network is told of a state. Each input is on or off, and about 35 are on.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::field::{Field, height};
use super::slots::{Nook, Slot, best_slot, nook};
use super::state::State;
use crate::bots::stack::COLUMNS;
use crate::rules::Shape;

/// A run of inputs, one for each combination of some small numbers. A number past its limit counts as the last.
struct Group<const N: usize> {
    first: usize,
    limits: [usize; N],
}

impl<const N: usize> Group<N> {
    const fn end(&self) -> usize {
        let (mut size, mut at) = (1, 0);
        while at < N {
            (size, at) = (size * self.limits[at], at + 1);
        }
        self.first + size
    }

    const fn then<const M: usize>(&self, limits: [usize; M]) -> Group<M> {
        Group { first: self.end(), limits }
    }

    #[inline(always)]
    fn input(&self, numbers: [usize; N]) -> u16 {
        let (mut index, mut at) = (0, 0);
        while at < N {
            (index, at) = (index * self.limits[at] + numbers[at].min(self.limits[at] - 1), at + 1);
        }
        (self.first + index) as u16
    }
}

/// The spare piece, and whether the next difficult clear is a back-to-back.
const SPARE: Group<2> = Group { first: 0, limits: [7, 2] };
/// Clearing locks in a row, and whether rows wait.
const COMBO: Group<2> = SPARE.then([7, 2]);
/// Rows that wait, or have risen with their holes unknown. The heights below include them.
const GARBAGE: Group<1> = COMBO.then([13]);
/// Pieces until the next T, and whether it has been attacked.
const NEXT_T: Group<2> = GARBAGE.then([7, 2]);
const NEXT_I: Group<1> = NEXT_T.then([7]);
const HIGHEST: Group<1> = NEXT_I.then([23]);
/// Of the four columns in which pieces enter.
const HIGHEST_IN_MIDDLE: Group<1> = HIGHEST.then([22]);
const LOWEST: Group<1> = HIGHEST_IN_MIDDLE.then([18]);
/// Whether the best slot has a roof, the rows that it would clear, and whether a T is held.
const SLOT: Group<3> = LOWEST.then([2, 3, 2]);
/// The same, for the slot that a T-spin double would leave.
const SECOND_SLOT: Group<2> = SLOT.then([2, 3]);
/// Its stage and rows.
const NOOK: Group<2> = SECOND_SLOT.then([3, 4]);
/// A column, and its height above the lowest.
const HEIGHT: Group<2> = NOOK.then([COLUMNS, 11]);
/// Three neighbouring columns, and the two steps between them, from 3 down to 3 up.
const STEPS: Group<3> = HEIGHT.then([COLUMNS - 2, 7, 7]);
/// The lowest column, and how many rows lack only that.
const WELL: Group<2> = STEPS.then([COLUMNS, 6]);
const ROWS_WITH_HOLES: Group<1> = WELL.then([16]);
const ROWS_WITH_SEVERAL_HOLES: Group<1> = ROWS_WITH_HOLES.then([6]);
/// A layer is a run of rows with a hole in the same column, so one piece can dig it out.
const LAYERS: Group<1> = ROWS_WITH_SEVERAL_HOLES.then([10]);
/// A column's highest hole: the layers above it, the column's cells above all layers, and the hole's depth.
const HOLE: Group<3> = LAYERS.then([4, 8, 4]);
/// The column of a hole that is next to dig or open to a side, and the free columns to its left and its right.
const OPENING: Group<3> = HOLE.then([COLUMNS, 3, 3]);
pub const INPUTS: usize = OPENING.end();

/// Those that are on: at most 32, and three for each column with a hole.
pub type Inputs = ArrayVec<u16, 64>;

/// How many pieces will come before the next T, and the next I.
#[derive(Clone, Copy)]
pub struct Waits([usize; 2]);

impl Waits {
    pub const UNKNOWN: Waits = Waits([3, 3]);

    /// After the first `taken` of `pieces`. Past the previews, a shape is expected seven pieces after its last.
    pub fn after(pieces: &[Shape], taken: usize) -> Waits {
        let (past, coming) = pieces.split_at(taken);
        Waits([Shape::T, Shape::I].map(|shape| {
            let since = past.iter().rev().position(|&piece| piece == shape);
            let expected = since.map_or(0, |since| 6usize.saturating_sub(since)).max(coming.len());
            coming.iter().position(|&piece| piece == shape).unwrap_or(expected)
        }))
    }
}

#[inline]
pub fn inputs(state: &State, Waits([next_t, next_i]): Waits) -> Inputs {
    let State { mut field, spare, streaks, incoming, risen, was_attacked, .. } = *state;
    let garbage = usize::from(risen + incoming);
    let highest = |heights: &[u8]| usize::from(heights.iter().copied().fold(0, u8::max)) + garbage;
    let mut on = Inputs::new();
    on.push(SPARE.input([usize::from(spare.code() - 1), streaks.last_clear_was_difficult.into()]));
    on.push(COMBO.input([streaks.clearing_locks as usize, (incoming > 0).into()]));
    on.push(GARBAGE.input([garbage]));
    on.push(NEXT_T.input([next_t, was_attacked.into()]));
    on.push(NEXT_I.input([next_i]));
    on.push(HIGHEST.input([highest(&field.heights)]));
    on.push(HIGHEST_IN_MIDDLE.input([highest(&field.heights[3..7])]));
    if let Some(Slot { landing, has_roof, rows }) = best_slot(&field) {
        on.push(SLOT.input([has_roof.into(), rows, (spare == Shape::T).into()]));
        // The spin will take the roof's hole away, so what counts is the stack after it.
        if has_roof && rows == 2 {
            field.place(landing);
            on.extend(best_slot(&field).map(|next| SECOND_SLOT.input([next.has_roof.into(), next.rows])));
        }
    }
    add_surface(&field, garbage, &mut on);
    add_holes(&field, &mut on);
    on
}

#[inline]
fn add_surface(Field { columns, heights }: &Field, garbage: usize, on: &mut Inputs) {
    let lowest = (0..COLUMNS).fold(usize::MAX, |lowest, x| lowest.min(usize::from(heights[x]) << 4 | x));
    let (well, floor) = (lowest & 15, lowest >> 4);
    let mut others = *columns;
    others[well] = u32::MAX;
    let ready = (others.into_iter().fold(u32::MAX, |full, column| full & column) >> floor).trailing_ones();
    on.push(LOWEST.input([floor + garbage]));
    on.push(WELL.input([well, ready as usize]));
    let steps: [u8; COLUMNS - 1] = from_fn(|x| (heights[x + 1] + 3).saturating_sub(heights[x]));
    for (x, &height) in heights.iter().enumerate() {
        on.push(HEIGHT.input([x, usize::from(height) - floor]));
    }
    for x in 0..COLUMNS - 2 {
        on.push(STEPS.input([x, steps[x].into(), steps[x + 1].into()]));
    }
}

#[inline]
fn add_holes(field @ Field { columns, heights }: &Field, on: &mut Inputs) {
    let holes = field.holes();
    let (mut rows, mut several, mut layers, mut holed) = (0, 0, 0, 0u32);
    for (x, &holes) in holes.iter().enumerate() {
        several |= rows & holes;
        rows |= holes;
        layers |= holes & !(holes >> 1);
        holed |= u32::from(holes != 0) << x;
    }
    on.push(ROWS_WITH_HOLES.input([rows.count_ones() as usize]));
    on.push(ROWS_WITH_SEVERAL_HOLES.input([several.count_ones() as usize]));
    on.push(LAYERS.input([layers.count_ones() as usize]));
    while holed != 0 {
        let x = holed.trailing_zeros() as usize;
        holed &= holed - 1;
        let top = height(holes[x]);
        let (above, depth) = ((layers >> top).count_ones() as usize, top - height(columns[x] & ((1 << top) - 1)));
        on.push(HOLE.input([above, heights[x].saturating_sub(height(rows)).into(), usize::from(depth) - 1]));
        let is_free = |side: isize| heights.get(x.wrapping_add_signed(side)).is_some_and(|&beside| beside < top);
        let [left, right] = [-1, 1].map(|side| if is_free(side) { 1 + usize::from(is_free(2 * side)) } else { 0 });
        if above == 0 || left + right > 0 {
            on.push(OPENING.input([x, left, right]));
            if heights[x] == top + 1 {
                on.extend(nook(field, x).map(|Nook { stage, rows }| NOOK.input([stage, rows])));
            }
        }
    }
}
