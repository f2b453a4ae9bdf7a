//! Entering, bags, hold and the end.

use proptest::prelude::*;

use super::*;
use crate::rules::tests::properties::any_board;
use crate::rules::tests::{filled_cells, seeded};
use crate::rules::{Change, Ending, Ignored, Move, Shape};

fn letters(shapes: impl IntoIterator<Item = Shape>) -> String {
    shapes.into_iter().map(Shape::letter).collect()
}

#[test]
fn a_piece_enters_above_the_board_and_falls_one_row_if_it_can() {
    assert_eq!(srs("T", &[]).live().piece.cells(), [(4, -1), (3, 0), (4, 0), (5, 0)]);
    assert_eq!(srs("I", &["...X......"; 20]).live().piece.cells(), [(3, -1), (4, -1), (5, -1), (6, -1)]);
}

#[test]
fn every_game_deals_whole_bags_from_its_first_piece() {
    for seed in 0..50 {
        let mut tiles = Tiles::bags(seed);
        for _ in 0..4 {
            let mut bag = [(); 7].map(|()| tiles.draw());
            bag.sort_by_key(|shape| shape.code());
            assert_eq!(bag, Shape::ALL);
        }
    }
}

#[test]
fn seeds_deal_the_same_bags_in_every_release() {
    for (seed, pieces) in
        [(0, "TOZIJLSTZOLJSITIOSLJZ"), (340, "IOSTZJLSOZTJLISZJILTO"), (u64::MAX, "OJTSIZLJOLTSZILSJTOZI")]
    {
        let mut tiles = Tiles::bags(seed);
        assert_eq!(letters(pieces.chars().map(|_| tiles.draw())), pieces, "seed {seed}");
    }
}

#[test]
fn hold_works_once_for_each_lock_and_brings_a_fresh_piece() {
    let mut game = srs("TIOLJSZ", &[]);
    let fresh = game.live();
    game.press_all("cw left down*3 hold");
    assert_eq!((game.live().piece.shape, game.modern().hold), (Shape::I, Some(Shape::T)));
    assert_eq!(game.play(Move::Hold, 0), Err(Ignored::HoldUsed));
    game.press_all("left*3 drop");
    assert_eq!(letters(game.modern().queue), "LJSZT");
    game.press_all("hold");
    assert_eq!((game.live().piece, game.modern().hold), (fresh.piece, Some(Shape::O)));
    assert_eq!((letters(game.modern().queue).as_str(), game.modern().can_hold), ("LJSZT", false));
}

#[test]
fn a_lock_wholly_above_the_board_ends_the_game_and_one_partly_above_does_not() {
    for (height, ending) in [(19, None), (20, Some(Ending::ToppedOut))] {
        let mut game = srs("O", &vec!["XXXXX....."; height]);
        game.press_all("left*4 drop");
        assert_eq!((game.ending(), game.view().board.above().len()), (ending, height - 18));
    }
}

#[test]
fn a_piece_that_overlaps_on_entering_ends_the_game_even_by_hold() {
    let mut game = srs("OOI", &["......X..."; 19]);
    game.press_all("right*2 drop");
    assert_eq!(game.ending(), None);
    assert_eq!(game.play(Move::Hold, 0), Ok(Change::Held));
    assert_eq!((game.ending(), game.live().piece.y, game.live().drop), (Some(Ending::ToppedOut), -1, 0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cells_are_conserved_nothing_overlaps_and_ignored_keys_change_nothing(
        board in any_board(),
        seed: u64,
        keys in prop::collection::vec(prop::sample::select(moves("left*2 right*2 cw ccw down*4 drop hold").collect::<Vec<_>>()), 0..300),
    ) {
        let mut game = Srs::new(Start { board, ..Start::new(Tiles::bags(seed)) });
        let mut locks = 0;
        for key in keys {
            let before = game.clone();
            match game.play(key, 0) {
                Ok(change) => locks += usize::from(change == Change::Locked),
                Err(_) => prop_assert_eq!(format!("{game:?}"), format!("{before:?}")),
            }
            prop_assert!(game.ending().is_some() || game.view().board.fits(game.live().piece));
        }
        let view = game.view();
        prop_assert_eq!(filled_cells(&view.board) + 10 * view.lines as usize, filled_cells(&board) + 4 * locks);
    }
}
