//! How good a placement is: Dellacherie's six features, with the two more and the weights of Thiery and Scherrer's
//! BCTS controller.

use crate::rules::{Board, HEIGHT, Piece, WIDTH};

const FULL: u16 = (1 << WIDTH) - 1;
/// The column that is kept open for an I.
const SHAFT: u16 = 1 << (WIDTH - 1);
/// Above this height it is no longer safe to build for four rows.
const BUILDING_HEIGHT: usize = 10;
/// Outweighs any difference between two ratings of a low stack.
const DECISIVE: i32 = 1_000_000;

/// Which cells are filled: a bit for each column, floor first.
#[derive(Clone, Copy)]
pub struct Stack([u16; 2 * HEIGHT as usize]);

fn level(y: i8) -> usize {
    (HEIGHT - 1 - y) as usize
}

impl Stack {
    pub fn of(board: &Board) -> Stack {
        let filled = |y| (0..WIDTH).map(|x| u16::from(board.row(y).cell(x) != 0) << x).sum();
        Stack(std::array::from_fn(|level| filled(HEIGHT - 1 - level as i8)))
    }

    /// Higher is better.
    pub fn rate(mut self, landing: Piece) -> i32 {
        self.place(landing);
        let own_cells_cleared = landing.cells().iter().filter(|&&(_, y)| self.0[level(y)] == FULL).count() as i32;
        let cleared = self.clear();
        660 * cleared * own_cells_cleared + self.tidiness(landing)
    }

    /// Whether the stack is low and has no holes, with the shaft open down to the floor.
    pub fn can_build(&self) -> bool {
        self.height() <= BUILDING_HEIGHT && self.features().holes == 0 && self.0[0] & SHAFT == 0
    }

    /// Rates as if the shaft were a wall, and fills it only to clear four rows.
    pub fn rate_for_four_rows(self, landing: Piece) -> i32 {
        let mut built = self;
        built.place(landing);
        if built.0.iter().any(|row| row & SHAFT != 0) {
            return self.rate(landing) + if built.clear() == 4 { DECISIVE } else { -DECISIVE };
        }
        built.0[..BUILDING_HEIGHT + 4].iter_mut().for_each(|row| *row |= SHAFT);
        built.tidiness(landing)
    }

    fn place(&mut self, piece: Piece) {
        for (x, y) in piece.cells() {
            self.0[level(y)] |= 1 << x;
        }
    }

    fn tidiness(&self, landing: Piece) -> i32 {
        // The height of the piece's middle, in half rows.
        let landing_height = (level(landing.top()) + level(landing.y)) as i32;
        let features = self.features();
        -1263 * landing_height / 2
            - 922 * features.row_transitions
            - 1977 * features.column_transitions
            - 1308 * features.holes
            - 1049 * features.wells
            - 161 * features.hole_depth
            - 2404 * features.rows_with_holes
    }

    fn clear(&mut self) -> i32 {
        let mut kept = 0;
        for level in 0..self.0.len() {
            if self.0[level] != FULL {
                self.0[kept] = self.0[level];
                kept += 1;
            }
        }
        self.0[kept..].fill(0);
        (self.0.len() - kept) as i32
    }

    fn height(&self) -> usize {
        self.0.iter().rposition(|&row| row != 0).map_or(0, |level| level + 1)
    }

    fn features(&self) -> Features {
        let count = |bits: u16| bits.count_ones() as i32;
        let height = self.height();
        // Each empty row has a transition at both walls.
        let mut found = Features { row_transitions: 2 * (self.0.len() - height) as i32, ..Features::default() };
        let (mut above, mut covered) = (0, 0);
        let (mut well_depth, mut filled_above) = ([0; WIDTH as usize], [0; WIDTH as usize]);
        for &row in self.0[..height].iter().rev() {
            let walled = row << 1 | 1 | 1 << (WIDTH + 1);
            let (holes, wells) = (covered & !row, !row & walled & walled >> 2);
            found.row_transitions += count((walled ^ walled >> 1) & (FULL << 1 | 1));
            found.column_transitions += count(row ^ above);
            found.holes += count(holes);
            found.rows_with_holes += i32::from(holes != 0);
            for x in 0..WIDTH as usize {
                let [filled, hole, well] = [row, holes, wells].map(|bits| i32::from(bits >> x & 1));
                well_depth[x] = (well_depth[x] + well) * (1 - filled);
                found.wells += well_depth[x];
                found.hole_depth += hole * filled_above[x];
                filled_above[x] += filled;
            }
            (above, covered) = (row, covered | row);
        }
        found.column_transitions += count(above ^ FULL);
        found
    }
}

#[derive(Debug, Default, PartialEq)]
struct Features {
    /// Changes between filled and empty along rows, walls counting as filled.
    row_transitions: i32,
    /// The same down columns, the floor counting as filled.
    column_transitions: i32,
    /// Empty cells with a filled one somewhere above.
    holes: i32,
    /// 1 + 2 + … for each shaft of empty cells between filled ones.
    wells: i32,
    /// Filled cells above each hole.
    hole_depth: i32,
    rows_with_holes: i32,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::board;

    #[test]
    #[rustfmt::skip]
    fn features_are_counted_as_published() {
        let stack = Stack::of(&board(&[".X........",
                                       ".XX.......",
                                       "X.XXXXXXX."]));
        let empty_rows = 2 * (stack.0.len() as i32 - 3);
        assert_eq!(stack.features(), Features {
            row_transitions: 12 + empty_rows, column_transitions: 12, holes: 1, wells: 5, hole_depth: 2, rows_with_holes: 1,
        });
    }
}
