use proptest::prelude::*;

use super::{filled_cells, moves, seeded};
use crate::rules::{Board, Change, Classic, Move, TileList, Tiles};

/// Mostly filled rows with a shaft, so that random play clears some.
pub fn any_board() -> impl Strategy<Value = Board> {
    let row = prop_oneof![4 => Just("XXXX..XXXX".to_string()), 1 => "[.X]{4}\\.[.X]{5}"];
    prop::collection::vec(row, 0..14).prop_map(|rows| rows.join("/").parse().unwrap())
}

fn any_keys() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(prop::sample::select(moves("left*3 right*3 cw ccw down*3 drop").collect::<Vec<_>>()), 0..300)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_piece_never_overlaps_or_leaves_the_board(board in any_board(), seed: u64, keys in any_keys()) {
        let mut game = Classic::new(board, Tiles::uniform(seed));
        for key in keys {
            if game.play(key).is_ok() && !game.is_over() {
                let view = game.view();
                for (x, y) in view.live.piece.cells() {
                    prop_assert!((0..10).contains(&x) && (0..20).contains(&(y + view.live.drop)) && y >= 0);
                    prop_assert!((y..=y + view.live.drop).all(|y| view.board.visible()[y as usize].cell(x) == 0));
                }
                prop_assert!(!view.board.fits(view.live.piece.shifted(0, view.live.drop + 1)));
            }
        }
    }

    #[test]
    fn cells_are_conserved(board in any_board(), seed: u64, keys in any_keys()) {
        let mut game = Classic::new(board, Tiles::uniform(seed));
        let locks = keys.into_iter().filter(|&key| game.play(key) == Ok(Change::Locked)).count();
        let view = game.view();
        prop_assert_eq!(filled_cells(&view.board) + 10 * view.lines as usize, filled_cells(&board) + 4 * locks);
    }

    #[test]
    fn an_ignored_key_changes_nothing(board in any_board(), seed: u64, keys in any_keys()) {
        let mut game = Classic::new(board, Tiles::uniform(seed));
        for key in keys {
            let before = game.clone();
            if game.play(key).is_err() {
                prop_assert_eq!(format!("{game:?}"), format!("{before:?}"));
            }
        }
    }

    #[test]
    fn any_text_is_a_board_or_a_list_or_gets_a_one_line_error(text in prop_oneof![any::<String>(), "[ .,/0-9a-zA-Z]{0,40}"]) {
        let errors = [text.parse::<Board>().err().map(|e| e.to_string()), text.parse::<TileList>().err().map(|e| e.to_string())];
        prop_assert!(errors.iter().flatten().all(|line| !line.contains(char::is_control)));
    }
}
