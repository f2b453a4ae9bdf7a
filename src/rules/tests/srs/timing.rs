use proptest::prelude::*;

use super::*;
use crate::rules::tests::properties::any_board;
use crate::rules::tests::seeded;
use crate::rules::{Change, Ignored, Move};

fn timed(tiles: &str, rows: &[&str], level: u8) -> Srs {
    Srs::new(Start { gravity: true, level, ..setup(tiles, rows) })
}

fn press_at(game: &mut Srs, key: &str, now: u64) {
    game.play(moves(key).next().unwrap(), now).unwrap();
}

#[test]
fn each_level_falls_at_its_own_rate() {
    for level in 1..=13 {
        let per_row = 1000.0 * (0.8 - 0.007 * f64::from(level - 1)).powi(i32::from(level) - 1);
        let mut game = timed("T", &[], level);
        for row in 1..=19 {
            let late = game.due().unwrap() as f64 - per_row * f64::from(row);
            assert!((-0.001..1.0).contains(&late), "level {level}, row {row}: {late} ms");
            assert_eq!((game.tick(), game.live().piece.y), (Some(Change::Moved), row));
        }
    }
}

#[test]
fn rows_due_within_a_frame_are_one_fall() {
    for (level, rows) in [(15, 2), (17, 6), (20, 19)] {
        let mut game = timed("T", &[], level);
        game.tick();
        assert_eq!(game.live().piece.y, rows, "level {level}");
    }
}

#[test]
fn down_never_locks_and_time_does_after_half_a_second() {
    let mut game = timed("O", &[], 1);
    game.press_all("fall");
    assert_eq!(game.play(Move::Down, 400), Err(Ignored::Blocked));
    assert_eq!((game.due(), game.tick()), (Some(500), Some(Change::Locked)));
    assert_eq!(game.due(), Some(1500));
}

#[test]
fn moves_restart_the_delay_until_fifteen_are_spent_and_a_lower_row_restores_them() {
    let mut game = timed("O", &["XXXXX....."], 1);
    game.press_all(&["left right"; 20].join(" "));
    game.press_all("fall");
    for step in 1..=14 {
        press_at(&mut game, ["right", "left"][step as usize % 2], 400 * step);
        assert_eq!(game.due(), Some(400 * step + 500));
    }
    let mut spent = game.clone();
    press_at(&mut spent, "cw", 5700);
    assert_eq!(spent.due(), Some(5700));

    press_at(&mut game, "right", 5700);
    assert_eq!((game.due(), game.tick(), game.live().piece.y), (Some(6000), Some(Change::Moved), 19));
    for _ in 0..14 {
        press_at(&mut game, "cw", 6100);
    }
    assert_eq!(game.due(), Some(6600));
}

#[test]
fn without_gravity_only_drop_locks() {
    let mut game = srs("T", &[]);
    game.press_all("fall cw*100");
    assert_eq!((game.due(), game.tick(), game.picture().len()), (None, None, 0));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_rhythm_of_keys_keeps_a_piece_alive(
        board in any_board(),
        seed: u64,
        level in 1..=20u8,
        rhythm in prop::collection::vec((prop::sample::select(moves("left right cw*2 ccw*2 down").collect::<Vec<_>>()), 20..490u64), 1..6),
    ) {
        let mut game = Srs::new(Start { board, level, ..Start::new(Tiles::bags(seed)) });
        let mut now = 0;
        for &(key, wait) in rhythm.iter().cycle() {
            now += wait;
            while game.due().is_some_and(|due| due <= now) {
                if game.tick() == Some(Change::Locked) {
                    return Ok(());
                }
            }
            let _ = game.play(key, now);
            prop_assert!(now < 200_000, "still alive");
        }
    }
}
