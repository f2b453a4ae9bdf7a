use super::*;
use crate::rules::srs::MatchTerms;
use crate::rules::{Change, Millis};

fn league(tiles: &str, rows: &[&str]) -> Srs {
    Srs::new(Start { terms: MatchTerms::League, ..setup(tiles, rows) })
}

fn attack(game: &mut Srs, row: &str, count: usize, now: Millis) {
    game.receive(&vec![board(&[row]).row(19); count], now);
}

/// Rows that wait, that are ready, and that have risen.
fn rows(game: &Srs) -> (usize, u8, u8) {
    (game.garbage.incoming.len(), game.ready().unwrap(), game.modern().garbage)
}

#[test]
fn rows_wait_half_a_second_and_rise_eight_at_a_time_oldest_first() {
    let mut game = league("I", &[]);
    attack(&mut game, ".XXXXXXXXX", 6, 100);
    attack(&mut game, "XXXXXXXXX.", 5, 300);
    game.press_all("drop");
    assert_eq!(rows(&game), (11, 0, 0));
    assert_eq!((game.due(), game.tick(), rows(&game)), (Some(600), Some(Change::Incoming), (11, 6, 0)));
    assert_eq!((game.due(), game.tick(), rows(&game)), (Some(800), Some(Change::Incoming), (11, 8, 0)));
    game.press_all("drop");
    assert_eq!(rows(&game), (3, 3, 8));
    assert_eq!(game.picture()[7..], [".OOOOOOOOO", "OOOOOOOOO.", "OOOOOOOOO."]);
}

#[test]
fn rows_can_be_cancelled_before_they_are_ready() {
    let mut game = league("I", &["XXXXX.XXXX"; 5]);
    attack(&mut game, ".XXXXXXXXX", 3, 100);
    attack(&mut game, ".XXXXXXXXX", 3, 300);
    game.press_all("cw drop");
    assert_eq!((rows(&game), game.garbage.outgoing.len()), ((2, 0, 0), 0));
    assert_eq!((game.due(), game.tick(), rows(&game)), (Some(800), Some(Change::Incoming), (2, 2, 0)));
}

#[test]
fn the_level_follows_the_time_and_not_the_rows() {
    let mut game = league("I", &["XXXXX.XXXX"; 13]);
    game.press_all("cw drop cw drop cw drop");
    assert_eq!((game.view().lines, game.modern().level), (12, 1));
    for level in 2..=20 {
        let time = 90_000 + 15_000 * Millis::from(level);
        assert_eq!((game.due(), game.tick(), game.modern().level), (Some(time), Some(Change::Level), level));
    }
    assert_eq!(game.due(), None);
}

#[test]
fn rows_that_become_ready_as_the_piece_locks_rise_with_it() {
    let mut game = Srs::new(Start { terms: MatchTerms::League, gravity: true, ..setup("O", &[]) });
    game.press_all("fall");
    attack(&mut game, ".XXXXXXXXX", 2, 0);
    assert_eq!([game.tick(), game.tick()], [Some(Change::Incoming), Some(Change::Locked)]);
    assert_eq!(rows(&game), (0, 0, 2));
}
