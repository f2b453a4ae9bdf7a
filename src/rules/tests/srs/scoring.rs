use serde_json::{Value, json};

use super::*;
use crate::rules::Ending;

/// Plays up to a lock, in a match, and gives the lock's points, its award and the rows that it sent.
fn lock(game: &mut Srs, keys: &str) -> (u64, Value, usize) {
    game.press_all(keys);
    let before = game.view().score + 2 * game.live().drop as u64;
    game.press_all("drop");
    (game.view().score - before, json!(game.modern().award), game.garbage.outgoing.len())
}

fn award(spin: Value, b2b: bool, combo: u32, perfect: bool) -> Value {
    json!({"spin": spin, "b2b": b2b, "combo": combo, "perfect": perfect})
}

fn spun(spin: &str) -> Value {
    award(spin.into(), false, 0, false)
}

const SHAFT: &str = "XXXXX.XXXX";

#[test]
fn down_scores_one_a_row_and_drop_two_at_any_level() {
    let mut game = Srs::new(Start { level: 7, ..setup("O", &[]) });
    game.press_all("down*4 drop");
    assert_eq!((game.view().score, game.modern().award), (4 + 2 * 15, None));
}

#[test]
fn plain_clears() {
    for (rows, points, sent) in [(1, 100, 0), (2, 300, 1), (3, 500, 2), (4, 800, 4)] {
        let mut game = srs("I", &[vec!["X........."], vec![SHAFT; rows]].concat());
        assert_eq!(lock(&mut game, "cw"), (points, award(Value::Null, false, 0, false), sent));
    }
}

#[test]
#[rustfmt::skip]
fn full_t_spins_of_none_one_and_two_rows() {
    for (middle, bottom, points, sent) in [(".XX...XXXX", ".XXX.XXXXX", 400, 0),
                                           (".XX...XXXX", "XXXX.XXXXX", 800, 2),
                                           ("XXX...XXXX", "XXXX.XXXXX", 1200, 4)] {
        let mut game = srs("T", &["XXXX......", middle, bottom]);
        assert_eq!(lock(&mut game, "cw fall cw"), (points, spun("full"), sent));
    }
}

#[test]
#[rustfmt::skip]
fn a_t_spin_triple_kicks_two_rows_down() {
    let mut game = srs("T", &["XX........",
                              "X.........",
                              "X.XXXXXXXX",
                              "X..XXXXXXX",
                              "X.XXXXXXXX"]);
    assert_eq!(lock(&mut game, "fall left*2 cw"), (1600, spun("full"), 6));
    assert_eq!(game.picture(), ["XX........", "X........."].map(|row| row.replace('X', "O")));
}

#[test]
#[rustfmt::skip]
fn one_corner_beside_the_point_is_a_mini_unless_the_last_kick_was_used() {
    assert_eq!(lock(&mut srs("T", &[".XXXXXXXX."]), "left*3 fall cw"), (100, spun("mini"), 0));
    assert_eq!(lock(&mut srs("T", &[".XXXXXXXXX"]), "left*3 fall cw"), (200, spun("mini"), 0));

    let mut game = srs("T", &["XX........",
                              "X.........",
                              "X.XXXXXXXX",
                              "X..XXXXXXX",
                              "X..XXXXXXX"]);
    assert_eq!(lock(&mut game, "fall left*2 cw"), (1200, spun("full"), 4));
}

#[test]
#[rustfmt::skip]
fn a_t_that_moved_after_its_turn_did_not_spin_nor_does_any_other_shape() {
    let slot = ["XXXX......",
                "XXX...XXXX",
                "XXXX.XXXXX"];
    for keys in ["cw", "cw fall"] {
        assert_eq!(lock(&mut srs("T", &slot), keys).1["spin"], Value::Null, "{keys}");
    }
    assert_eq!(lock(&mut srs("O", &["XXXX..XXXX"; 3]), "fall cw").1["spin"], Value::Null);
}

#[test]
fn back_to_back_survives_a_lock_without_a_clear_but_not_an_easy_clear() {
    let mut game = srs("IOIII", &[SHAFT; 13]);
    assert_eq!(lock(&mut game, "cw").0, 800);
    assert_eq!(lock(&mut game, "left*4"), (0, Value::Null, 0));
    assert_eq!(lock(&mut game, "cw"), (1200, award(Value::Null, true, 0, false), 5));
    assert_eq!(lock(&mut game, "cw"), (1250, award(Value::Null, true, 1, false), 5));
    // Twelve rows have made it level 2.
    assert_eq!(lock(&mut game, "cw"), (2 * 200, award(Value::Null, false, 2, false), 1));

    let rows = [vec!["XXXX..XXXX"; 2], vec![SHAFT; 8]].concat();
    let mut game = srs("IOI", &[vec!["X........."], rows].concat());
    let paid = ["cw", "down", "cw"].map(|keys| lock(&mut game, keys).1["b2b"].take());
    assert_eq!(paid, [false; 3]);
}

#[test]
fn a_combo_adds_points_and_rows() {
    let mut game = Srs::new(Start { level: 20, ..setup("I", &["XXX....XXX"; 15]) });
    for (combo, sent) in (0..).zip([0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]) {
        assert_eq!(
            lock(&mut game, "down"),
            (20 * (100 + 50 * u64::from(combo)), award(Value::Null, false, combo, false), sent)
        );
    }
}

#[test]
fn perfect_clears() {
    assert_eq!(lock(&mut srs("I", &["XXX....XXX"]), "down"), (900, award(Value::Null, false, 0, true), 10));
    assert_eq!(lock(&mut srs("O", &["XXXX..XXXX"; 2]), "down").0, 1500);
    assert_eq!(lock(&mut srs("L", &["XXX..XXXXX", "XXXX.XXXXX", "XXXX.XXXXX"]), "ccw").0, 2300);
    assert_eq!(lock(&mut srs("I", &[SHAFT; 4]), "cw").0, 2800);
    let mut game = srs("I", &[SHAFT; 8]);
    lock(&mut game, "cw");
    assert_eq!(lock(&mut game, "cw"), (1200 + 3200 + 50, award(Value::Null, true, 1, true), 10));
}

#[test]
fn the_level_rises_every_ten_rows_and_a_goal_finishes_the_game() {
    let mut game = Srs::new(Start { level: 5, goal: Goal::Rows(11), ..setup("I", &[SHAFT; 13]) });
    game.press_all("cw drop cw drop");
    assert_eq!((game.modern().level, game.ending()), (5, None));
    assert_eq!(lock(&mut game, "cw").0, 5 * 1300);
    assert_eq!((game.modern().level, game.ending(), game.live().drop), (6, Some(Ending::Finished), 0));
}

#[test]
fn a_half_turn_is_a_turn_for_a_t_spin() {
    let slot = ["X.........", "...XXXXXXX", "X.XXXXXXXX"];
    assert_eq!(lock(&mut srs("T", &slot), "cw left*3 fall ccw flip").1, spun("full"));
}
