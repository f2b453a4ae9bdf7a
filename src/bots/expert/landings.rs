//! Where a later piece could go. It takes the sky above the stack to be open, which spares most of a full search; the
//! move that is then played always gets its keys from one.

use super::field::{Field, ROWS, height};
use super::form::{Form, GridLanding, TURNS, forms};
use crate::bots::stack::COLUMNS;
use crate::rules::Shape;
use crate::rules::srs::{LAST_KICK, Spin};

/// For each facing and leftmost column, a set of lowest rows.
type Placements = [[u32; COLUMNS]; 4];

pub fn each_landing(field: &Field, shape: Shape, mut visit: impl FnMut(GridLanding)) {
    let forms = forms(shape);
    let mut reach = Reach::from_the_sky(field, forms);
    if shape == Shape::T || reach.reached != reach.room {
        reach.spread(forms);
    }
    // Facings that cover the same cells count once.
    let distinct = shape.orientations().len();
    for (facing, form) in forms.iter().enumerate().take(distinct) {
        for x in 0..=COLUMNS - form.width {
            let reached = reach.reached[facing][x] | reach.reached[(facing + distinct) % 4][x];
            let mut resting = reached & !(reach.room[facing][x] << 1) & ((1 << (ROWS - 3)) - 1);
            while resting != 0 {
                let y = resting.trailing_zeros();
                resting &= resting - 1;
                let mut landing = GridLanding { shape, facing: facing as u8, x: x as u8, y: y as u8, spin: None };
                if shape == Shape::T && reach.by_turn[facing][x] >> y & 1 == 1 {
                    let kick = if reach.by_last_kick[facing][x] >> y & 1 == 1 { LAST_KICK } else { 0 };
                    landing.spin = Spin::of(landing.pose(), kick, |x, y| field.is_free(x, y));
                }
                visit(landing);
            }
        }
    }
}

#[derive(Default)]
struct Reach {
    /// Where the piece fits.
    room: Placements,
    reached: Placements,
    by_turn: Placements,
    by_last_kick: Placements,
    /// A bit for each facing and column whose placements have yet to be moved from.
    pending: u64,
}

impl Reach {
    fn from_the_sky(field: &Field, forms: &[Form; 4]) -> Reach {
        let mut reach = Reach::default();
        for (facing, form) in forms.iter().enumerate() {
            for x in 0..=COLUMNS - form.width {
                let blocked =
                    form.cells.iter().fold(0, |blocked, &(right, up)| blocked | field.columns[x + right] >> up);
                (reach.room[facing][x], reach.reached[facing][x]) = (!blocked, u32::MAX << height(blocked));
                reach.pending |= 1 << (16 * facing + x);
            }
        }
        reach
    }

    /// Slides and turns from every placement reached, until no new one is found.
    fn spread(&mut self, forms: &[Form; 4]) {
        while self.pending != 0 {
            let index = self.pending.trailing_zeros() as usize;
            self.pending &= self.pending - 1;
            let (facing, x) = (index / 16, index % 16);
            let rows = self.reached[facing][x];
            self.enter(facing, x.wrapping_sub(1), rows);
            self.enter(facing, x + 1, rows);
            for (turn, kicks) in TURNS.into_iter().zip(&forms[facing].kicks) {
                // Turns far above the stack find nothing new.
                let (turned, mut untried) = (usize::from(turn.step(facing as u8, 4)), rows & ((1 << ROWS) - 1));
                for (kick, &(right, up)) in kicks.iter().enumerate() {
                    let x = x.wrapping_add_signed(right.into());
                    let arrived = self.enter(turned, x, if up < 0 { untried >> -up } else { untried << up });
                    if arrived != 0 {
                        self.by_turn[turned][x] |= arrived;
                        self.by_last_kick[turned][x] |= if kick == LAST_KICK { arrived } else { 0 };
                        untried &= !if up < 0 { arrived << -up } else { arrived >> up };
                    }
                    if untried == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Reaches those of `rows` that fit and all that a fall from them does, and returns the former.
    #[inline]
    fn enter(&mut self, facing: usize, x: usize, rows: u32) -> u32 {
        let Some(&room) = self.room[facing].get(x) else { return 0 };
        let mut new = rows & room & !self.reached[facing][x];
        while new != 0 {
            self.reached[facing][x] |= new;
            self.pending |= 1 << (16 * facing + x);
            new = new >> 1 & room & !self.reached[facing][x];
        }
        rows & room
    }
}
