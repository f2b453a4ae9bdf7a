use super::*;
use crate::rules::{Board, Ending};

fn attacked(tiles: &str, rows: &[&str], incoming: &[&str]) -> Srs {
    let mut game = srs(tiles, rows);
    game.garbage.incoming = incoming.iter().map(|row| board(&[row]).row(19)).collect();
    game
}

/// Rows waiting, and rows sent.
fn traffic(game: &Srs) -> (usize, usize) {
    (game.garbage.incoming.len(), game.garbage.outgoing.len())
}

#[test]
fn an_attack_cancels_first_and_the_rest_shares_one_hole() {
    let mut game = attacked("I", &["XXXXX.XXXX"; 5], &[".XXXXXXXXX"]);
    game.press_all("cw drop");
    assert_eq!(traffic(&game), (0, 3));
    let sent = picture(&Board::from_rows(&game.garbage.outgoing));
    assert!(sent.iter().all(|row| *row == sent[0] && row.replace('.', "") == "OOOOOOOOO"), "{sent:?}");
}

#[test]
#[rustfmt::skip]
fn rows_that_wait_through_a_clear_rise_at_the_next_lock_without_one() {
    let mut game = attacked("OI", &["T.........", "TTTT..TTTT", "TTTT..TTTT"], &[".XXXXXXXXX", "X.XXXXXXXX", "XX.XXXXXXX"]);
    game.press_all("drop");
    assert_eq!((traffic(&game), game.modern().garbage), ((2, 0), 0));
    game.press_all("drop");
    assert_eq!((traffic(&game), game.modern().garbage), ((0, 0), 2));
    assert_eq!(game.picture(), ["T..IIII...",
                                "O.OOOOOOOO",
                                "OO.OOOOOOO"]);
}

#[test]
fn clearing_garbage_lowers_its_count() {
    let mut game = attacked("OI", &[], &["XXXXX.XXXX", "XXXXX.XXXX", ".XXXXXXXXX"]);
    game.press_all("left*4 drop cw drop");
    assert_eq!((game.view().lines, game.modern().garbage), (2, 1));
}

#[test]
fn cells_may_rise_into_the_hidden_rows_but_not_out_of_them() {
    for (tower, ending) in [(20, None), (21, Some(Ending::ToppedOut))] {
        let mut game = attacked("O", &["X........."; 20], &vec!["XXX....XXX"; tower]);
        game.press_all("right*4 drop");
        assert_eq!((game.ending(), game.view().board.above().len()), (ending, 20));
    }
}
