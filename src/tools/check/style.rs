//! Where a game puts its pieces, so that the rarer cases come about.

use super::case::Case;
use super::step::Step;
use crate::rules::{Board, Dice, HEIGHT, Piece, Row, Shape, WIDTH};

/// Outweighs any difference in tidiness.
const STRONG: i32 = 2000;
/// Enough to fill four rows and wait for an I.
const PIECES_FOR_A_WELL: u64 = 24;
/// Enough to fill a few rows for a tower to stand on.
const PIECES_FOR_A_BASE: u64 = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    /// Tries keys everywhere and piles pieces at random, which makes overhangs and soon ends the game.
    Messy,
    /// Clears rows, for a long game.
    Tidy,
    /// Fills the lowest rows but for one column, and for gaps that keep some rows from being full.
    Well { column: i8, gaps: Vec<(i8, i8)> },
    /// Keeps the leftmost column open, and builds up to the top beside the place where pieces appear.
    Tower,
}

impl Style {
    /// Builds for [`Case::Clear`] of these rows.
    pub fn well(rows: u8, dice: &mut Dice) -> Style {
        let column = [0, WIDTH - 1][dice.roll(2)];
        let kept = (0..4).filter(|row| rows >> row & 1 == 0);
        Style::Well { column, gaps: kept.map(|row| (2 + dice.roll(6) as i8, HEIGHT - 1 - row)).collect() }
    }

    /// Whether the game should make way for a new one.
    pub fn is_spent(&self, pieces: u64, lines: u32) -> bool {
        match self {
            Style::Messy => false,
            Style::Tidy => pieces >= 300,
            Style::Well { .. } => lines > 0 || pieces >= PIECES_FOR_A_WELL,
            Style::Tower => pieces >= 60,
        }
    }

    /// Rates a drop; higher is better.
    pub fn rate(&self, drop: &Step, missing: &[Case], dice: &mut Dice) -> i32 {
        let landed = drop.before.live.piece.shifted(0, drop.before.live.drop);
        let board = drop.after.view().board;
        let wanted = |case: &&Case| match case {
            Case::Probe(_) | Case::LockBy(_) | Case::ClearBy(_) | Case::OneMessage(_) => false,
            Case::Clear(_) | Case::ClearWithTopRowFilled | Case::SavedByClear => case.is_shown_by(drop),
            _ => *self == Style::Messy && case.is_shown_by(drop),
        };
        let new_cases = missing.iter().filter(wanted).count() as i32;
        let enters = |column| i32::from(landed.cells().iter().any(|&(x, _)| x == column));
        let own = match self {
            Style::Messy => dice.roll(100) as i32 - 3 * i32::from(landed.top()),
            Style::Tidy => -untidiness(&board, landed, None, &[]),
            Style::Well { column, gaps } => {
                let filled_gaps = landed.cells().iter().filter(|cell| gaps.contains(cell)).count() as i32;
                let spoils = if drop.cleared.len() > 1 && !missing.iter().any(is_clear) { -1 } else { enters(*column) };
                -untidiness(&board, landed, Some(*column), gaps) - STRONG * (spoils + filled_gaps)
            }
            Style::Tower => {
                let climbs = drop.after.locks() > PIECES_FOR_A_BASE && climbs(drop, landed, missing);
                let worth = if climbs { STRONG - i32::from(landed.top()) * 30 } else { 0 };
                worth - untidiness(&board, landed, Some(0), &[]) / if climbs { 8 } else { 1 } - 2 * STRONG * enters(0)
            }
        };
        own + 8 * STRONG * new_cases - 4 * STRONG * i32::from(drop.ends_game())
    }
}

fn is_clear(case: &Case) -> bool {
    matches!(case, Case::Clear(_))
}

/// Whether the piece adds to the tower. Only an I can clear the well, so the tower reaches into the place of new pieces
/// only when an I is next: the piece after that I then fits only thanks to the clear.
fn climbs(drop: &Step, landed: Piece, missing: &[Case]) -> bool {
    let cells = landed.cells();
    let in_the_way = cells.iter().any(|&(x, y)| x == 5 && y <= 2);
    let top_row_filled = drop.before.board.row(0) != Row::EMPTY;
    let columns = match missing.contains(&Case::ClearWithTopRowFilled) && !top_row_filled {
        true => 7..WIDTH,
        false => 5..7,
    };
    cells.iter().all(|(x, _)| columns.contains(x)) && (!in_the_way || drop.before.next == Shape::I)
}

/// Counts holes, and edges between filled and empty cells. The well and the gaps count as filled.
fn untidiness(board: &Board, landed: Piece, well: Option<i8>, gaps: &[(i8, i8)]) -> i32 {
    const INSIDE: u32 = ((1 << WIDTH) - 1) << 1;
    const WALLS: u32 = 1 | 2 << WIDTH;
    let bit = |x: i8| 2u32 << x;
    let (mut cost, mut above, mut covered) = (5 * i32::from(2 * HEIGHT - landed.y - landed.top()), 0, 0);
    for y in (0..HEIGHT).skip_while(|&y| y < HEIGHT - 4 && board.row(y) == Row::EMPTY) {
        let cells: u32 = (0..WIDTH).filter(|&x| board.row(y).cell(x) != 0).map(bit).sum();
        let own_gaps = gaps.iter().filter(|gap| gap.1 == y).fold(0, |bits, gap| bits | bit(gap.0));
        let row = cells | own_gaps | well.map_or(0, bit) | WALLS;
        let sideways = ((row ^ row >> 1) & (INSIDE | 1)).count_ones().saturating_sub(2);
        let shafts = (!row & row << 1 & row >> 1 & INSIDE).count_ones();
        let (holes, roofs) = ((covered & !row).count_ones(), (above & !row).count_ones());
        cost += (6 * sideways + 7 * shafts + 16 * holes + 40 * roofs) as i32;
        (above, covered) = (cells, covered | cells);
    }
    cost
}
