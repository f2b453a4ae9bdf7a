use proptest::prelude::*;

use super::*;
use crate::rules::tests::properties::any_board;
use crate::rules::tests::seeded;
use crate::rules::{Change, Ignored, Move};

fn timed(tiles: &str, rows: &[&str], level: u8) -> Srs {
    Srs::new(Setup { gravity: true, level, ..setup(tiles, rows) })
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn press_at(game: &mut Srs, key: &str, now: u64) {
    game.play(moves(key).next().unwrap(), ms(now)).unwrap();
}

#[test]
fn each_level_falls_at_its_own_rate() {
    for (level, micros) in [(1, 1_000_000), (2, 793_000), (5, 355_196), (10, 64_151), (13, 18_153)] {
        let mut game = timed("T", &[], level);
        let first = game.due().unwrap();
        assert!(first.as_micros().abs_diff(micros) <= 1, "level {level}: {first:?}");
        assert_eq!([game.tick(first - ms(1)), game.tick(first + ms(1))], [None, Some(Change::Moved)]);
        assert_eq!((game.live().piece.y, game.due()), (1, Some(2 * first)));
    }
}

#[test]
fn rows_due_within_a_frame_are_one_fall() {
    for (level, rows) in [(15, 2), (17, 6), (20, 19)] {
        let mut game = timed("T", &[], level);
        game.tick(game.due().unwrap());
        assert_eq!(game.live().piece.y, rows, "level {level}");
    }
}

#[test]
fn down_never_locks_and_time_does_after_half_a_second() {
    let mut game = timed("O", &[], 1);
    game.press_all("fall");
    assert_eq!(game.play(Move::Down, ms(400)), Err(Ignored::Blocked));
    assert_eq!([game.tick(ms(499)), game.tick(ms(500))], [None, Some(Change::Locked)]);
    assert_eq!(game.due(), Some(ms(1500)));
}

#[test]
fn moves_restart_the_delay_until_fifteen_are_spent_and_a_lower_row_restores_them() {
    let mut game = timed("O", &["XXXXX....."], 1);
    game.press_all(&["left right"; 20].join(" "));
    game.press_all("fall");
    for step in 1..=14 {
        press_at(&mut game, ["right", "left"][step as usize % 2], 400 * step);
        assert_eq!(game.due(), Some(ms(400 * step + 500)));
    }
    let mut spent = game.clone();
    press_at(&mut spent, "cw", 5700);
    assert_eq!(spent.due(), Some(ms(5700)));

    press_at(&mut game, "right", 5700);
    assert_eq!((game.due(), game.tick(ms(6000)), game.live().piece.y), (Some(ms(6000)), Some(Change::Moved), 19));
    for _ in 0..14 {
        press_at(&mut game, "cw", 6100);
    }
    assert_eq!(game.due(), Some(ms(6600)));
}

#[test]
fn without_gravity_only_drop_locks() {
    let mut game = srs("T", &[]);
    game.press_all("fall cw*100");
    assert_eq!((game.due(), game.tick(ms(99_000)), game.picture().len()), (None, None, 0));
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
        let mut game = Srs::new(Setup { board, level, ..Setup::new(Tiles::bags(seed)) });
        let mut now = Duration::ZERO;
        for &(key, wait) in rhythm.iter().cycle() {
            now += ms(wait);
            while let Some(due) = game.due().filter(|&due| due <= now) {
                if game.tick(due) == Some(Change::Locked) {
                    return Ok(());
                }
            }
            let _ = game.play(key, now);
            prop_assert!(now < Duration::from_secs(200), "still alive");
        }
    }
}
