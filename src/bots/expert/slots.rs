//! Places that are ready for a T-spin, or nearly.

use super::field::Field;
use super::form::GridLanding;
use crate::bots::stack::COLUMNS;
use crate::rules::Shape;

/// A pit one column wide, into which a T that points down could turn.
pub struct Slot {
    pub landing: GridLanding,
    pub has_roof: bool,
    pub rows: usize,
}

/// A nook in the side of a pit, into which an upright T could be kicked, as in a T-spin triple.
pub struct Nook {
    /// 0 while the pit's far side is too low to carry a roof, 1 once it can, and 2 with the roof.
    pub stage: usize,
    pub rows: usize,
}

#[inline]
pub fn best_slot(Field { columns, heights }: &Field) -> Option<Slot> {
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

/// For a column `x` that has a hole just under its highest cell.
#[inline]
pub fn nook(Field { columns, heights }: &Field, x: usize) -> Option<Nook> {
    let y = heights[x].checked_sub(3).filter(|_| (1..COLUMNS - 1).contains(&x))?;
    [(x - 1, x + 1), (x + 1, x - 1)].into_iter().find_map(|(pit, approach)| {
        let has_roof = columns[pit] >> y & 0b11111 == 0b10000;
        (heights[approach] <= heights[x] && (has_roof || heights[pit] <= y)).then(|| {
            let has_wall = heights.get((2 * pit).wrapping_sub(x)).is_some_and(|&wall| wall > heights[x]);
            let mut filled = *columns;
            (filled[pit], filled[x]) = (u32::MAX, columns[x] | 0b10 << y);
            let rows = filled.into_iter().fold(0b111, |full, column| full & column >> y).count_ones() as usize;
            Nook { stage: if has_roof { 2 } else { has_wall.into() }, rows }
        })
    })
}
