//! Presses, faults and the other figures, counted by the engine.

use crate::engine::{Engine, Input, Key};
use crate::rules::Row;
use crate::rules::srs::Tally;

fn start(setup: &str) -> Engine {
    Engine::new(&format!("rules=srs&{setup}").parse().unwrap())
}

/// Plays keys such as `left ~left*3 drop`.
fn play(engine: &mut Engine, keys: &str) -> Tally {
    for word in keys.split(' ') {
        let (name, count) = word.split_once('*').unwrap_or((word, "1"));
        for _ in 0..count.parse().unwrap() {
            let _ = engine.apply(0, &Input::Key(Key::parse_timed(name).unwrap()));
        }
    }
    engine.tally().unwrap()
}

#[test]
fn faults_are_the_presses_beyond_the_fewest() {
    for (tiles, keys, presses, faults) in [
        ("O", "left ~left*3 drop", 2, 0),
        ("O", "left*4 drop", 5, 3),
        ("O", "left ~left*3 left drop", 3, 1),
        ("O", "~left*4 drop", 1, 0),
        ("O", "cw down*2 drop", 4, 1),
        ("T", "flip drop", 2, 0),
        ("T", "cw*2 drop", 3, 1),
        ("S", "ccw drop", 2, 0),
        ("S", "cw left drop", 3, 1),
        ("TO", "left right hold drop", 4, 0),
        ("TO", "hold left right hold drop", 5, 2),
        ("O", "pause left resume drop", 4, 0),
        ("O", "left right drop drop left right drop", 7, 4),
    ] {
        let tally = play(&mut start(&format!("tiles={tiles}")), keys);
        assert_eq!((tally.presses, tally.finesse), (presses, faults), "{tiles}: {keys}");
    }
}

#[test]
fn a_piece_under_an_overhang_has_no_faults() {
    let roofed = "tiles=O&board=XXX......./........../..........";
    assert_eq!(play(&mut start(roofed), "down*20 left*4 drop").finesse, 0);
    assert_eq!(play(&mut start(roofed), "left*4 drop").finesse, 3);
}

#[test]
fn a_piece_that_locks_by_itself_is_judged_too() {
    let mut engine = start("tiles=O&level=20");
    play(&mut engine, "left right");
    engine.skip_to(600);
    assert_eq!(engine.tally().map(|tally| (tally.pieces, tally.finesse)), Some((1, 2)));
}

#[test]
fn clears_count_as_attack_garbage_and_streaks() {
    let mut engine = start("tiles=I");
    engine.apply(0, &Input::Rows(vec![Row::from_bits(0o1111111110).unwrap(); 9])).unwrap();
    let tetris = "cw right ~right*3 drop";
    let mut figures = |keys| {
        let Tally { attack, dug, b2b, combo, .. } = play(&mut engine, keys);
        (attack, dug, b2b, combo)
    };
    assert_eq!(figures("drop"), (0, 0, 0, 0));
    assert_eq!(figures(tetris), (4, 4, 0, 0));
    assert_eq!(figures(tetris), (9, 8, 1, 1));
    assert_eq!(figures("drop"), (9, 8, 1, 0));
    assert_eq!(figures(tetris), (9, 9, 0, 0));
}
