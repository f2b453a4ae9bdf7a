//! How good a placement is: Dellacherie's six features, with the two more and the weights of Thiery and Scherrer's
//! BCTS controller.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::search::Search;
use super::stack::{ALL_ROWS, COLUMNS, Rows, Stack, each_y, row};
use crate::rules::{HEIGHT, Piece, WIDTH};

/// The column that is kept open for an I.
const SHAFT: i8 = WIDTH - 1;
/// Above this height it is no longer safe to build for four rows.
const BUILDING_HEIGHT: i8 = 10;
/// Outweighs any difference between two ratings of a low stack.
const DECISIVE: i32 = 1_000_000;

/// Rates landings on one stack.
pub struct Evaluator {
    plain: RatedStack,
    /// The stack as if the shaft were a wall, while it is safe to build for four rows.
    walled: Option<RatedStack>,
}

impl Evaluator {
    /// An attacker builds while the stack is low and has no holes, with the shaft open down to the floor.
    pub fn new(mut stack: Stack, attacking: bool) -> Evaluator {
        let plain = RatedStack::new(stack);
        let is_low_and_solid = |&column: &Rows| column & !bottom_rows(BUILDING_HEIGHT) == 0 && holes(column) == 0;
        let building = attacking && stack.column(SHAFT) == 0 && stack.0.iter().all(is_low_and_solid);
        stack.0[SHAFT as usize] = bottom_rows(BUILDING_HEIGHT + 4);
        Evaluator { plain, walled: building.then(|| RatedStack::new(stack)) }
    }

    /// Each landing and its rating, the best first. Of two equals the earlier is better, since it takes fewer keys.
    pub fn ranking(&self, search: &Search) -> Vec<(i32, Piece)> {
        let mut ranking: Vec<_> = search.landings().map(|landing| (self.rate(landing), landing)).collect();
        ranking.sort_by_key(|&(rating, _)| Reverse(rating));
        ranking
    }

    /// Higher is better. While building, it fills the shaft only to clear four rows.
    fn rate(&self, landing: Piece) -> i32 {
        let cells = landing.cells();
        let (left, right) = cells.iter().fold((WIDTH, 0), |(left, right), &(x, _)| (left.min(x), right.max(x)));
        // The height of the piece's middle, in half rows.
        let landing_height = i32::from(2 * (HEIGHT - 1) - landing.top() - landing.y);
        let rating = -1263 * landing_height / 2;
        let placed_on = |mut stack: Stack| {
            cells.iter().for_each(|&(x, y)| stack.0[x as usize] |= row(y));
            stack
        };
        if let Some(walled) = self.walled.as_ref().filter(|_| right < SHAFT) {
            return rating - walled.cost_of(&placed_on(walled.stack), left..=right);
        }

        let mut stack = placed_on(self.plain.stack);
        let full = stack.full_rows();
        let cleared = each_y(full).count() as i32;
        let own_cells_cleared = cells.iter().filter(|&&(_, y)| full & row(y) != 0).count() as i32;
        stack.remove(full);
        let changed = if full == 0 { left..=right } else { 0..=WIDTH - 1 };
        let for_shaft = match self.walled {
            Some(_) if cleared == 4 => DECISIVE,
            Some(_) => -DECISIVE,
            None => 0,
        };
        rating + 660 * cleared * own_cells_cleared - self.plain.cost_of(&stack, changed) + for_shaft
    }
}

/// The [`cost`] of an empty board, and the least of any.
pub const EMPTY_COST: i32 = 922 * 4 * HEIGHT as i32 + 1977 * WIDTH as i32;

/// What the features of a whole stack cost, apart from the depth of the `well` that is kept open.
pub fn cost(stack: &Stack, well: Option<usize>) -> i32 {
    let column = |x: usize| {
        let features = Features::of(stack, x as i8);
        if well == Some(x) { Features { wells: 0, ..features } } else { features }.cost()
    };
    (0..COLUMNS).map(column).sum::<i32>() + cost_of_holed_rows(stack)
}

fn cost_of_holed_rows(stack: &Stack) -> i32 {
    2404 * stack.0.iter().fold(0, |rows, &column| rows | holes(column)).count_ones() as i32
}

fn bottom_rows(count: i8) -> Rows {
    ALL_ROWS & !(row(HEIGHT - count) - 1)
}

/// The empty cells with a filled one somewhere above.
fn holes(column: Rows) -> Rows {
    column.wrapping_neg() & !column & ALL_ROWS
}

/// A stack with the cost of each column, so that a landing costs only the columns that it affects.
struct RatedStack {
    stack: Stack,
    costs: [i32; COLUMNS],
}

impl RatedStack {
    fn new(stack: Stack) -> RatedStack {
        RatedStack { stack, costs: std::array::from_fn(|x| Features::of(&stack, x as i8).cost()) }
    }

    /// The cost of a stack that differs from this one only in the `changed` columns.
    fn cost_of(&self, stack: &Stack, changed: RangeInclusive<i8>) -> i32 {
        let mut cost = self.costs.iter().sum::<i32>();
        // A column's features depend on its two neighbours.
        for x in (changed.start() - 1).max(0)..(changed.end() + 2).min(WIDTH) {
            cost += Features::of(stack, x).cost() - self.costs[x as usize];
        }
        cost + cost_of_holed_rows(stack)
    }
}

/// One column's share of the features.
#[derive(Debug, Default)]
struct Features {
    /// Changes between filled and empty along rows, walls counting as filled.
    row_transitions: u32,
    /// The same down columns, the floor counting as filled.
    column_transitions: u32,
    holes: u32,
    /// 1 + 2 + … for each shaft of empty cells between filled ones.
    wells: u32,
    /// Filled cells above each hole.
    hole_depth: u32,
}

impl Features {
    #[inline]
    fn of(stack: &Stack, x: i8) -> Features {
        let (left, column, right) = (stack.column(x - 1), stack.column(x), stack.column(x + 1));
        // A run of empty cells has a transition at each end, and counts in the column where it begins.
        let row_transitions = 2 * (left & !column).count_ones();
        let mut found = Features { row_transitions, column_transitions: 1, ..Features::default() };
        for y in each_y(holes(column)) {
            found.holes += 1;
            found.column_transitions += 2 * u32::from(column & row(y) >> 1 != 0);
            found.hole_depth += (column & (row(y) - 1)).count_ones();
        }
        for y in each_y(left & !column & right) {
            found.wells += ((column | !ALL_ROWS) >> (y + HEIGHT)).trailing_zeros();
        }
        found
    }

    fn cost(&self) -> i32 {
        let Features { row_transitions, column_transitions, holes, wells, hole_depth } = self;
        (922 * row_transitions + 1977 * column_transitions + 1308 * holes + 1049 * wells + 161 * hole_depth) as i32
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bots::tests::{any_board, any_start};
    use crate::rules::tests::{board, seeded};

    #[test]
    #[rustfmt::skip]
    fn features_are_counted_as_published() {
        let stack = Stack::of(&board(&[".X........",
                                       ".XX.......",
                                       "X.XXXXXXX."]));
        let total = |feature: fn(Features) -> u32| (0..WIDTH).map(|x| feature(Features::of(&stack, x))).sum::<u32>();
        let empty_rows = 2 * HEIGHT as u32 - 3;
        assert_eq!(total(|column| column.row_transitions), 12 + 2 * empty_rows);
        assert_eq!(total(|column| column.column_transitions), 12);
        assert_eq!(total(|column| column.holes), 1);
        assert_eq!(total(|column| column.wells), 5);
        assert_eq!(total(|column| column.hole_depth), 2);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_rating_is_that_of_the_board_that_the_rules_leave(board in any_board(), start in any_start()) {
            let stack = Stack::of(&board);
            for landing in Search::new(&stack, start).landings() {
                let mut after = board;
                let cleared = after.place(landing);
                after.remove(cleared);
                let own_cells = landing.cells().iter().filter(|cell| cleared.ys().any(|y| y == cell.1)).count();
                let after = Stack::of(&after);
                let expected = -1263 * i32::from(38 - landing.top() - landing.y) / 2
                    + 660 * (cleared.count() * own_cells) as i32
                    - RatedStack::new(after).cost_of(&after, 0..=0);
                prop_assert_eq!(Evaluator::new(stack, false).rate(landing), expected);
            }
        }
    }
}
