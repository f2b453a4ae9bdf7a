use super::*;
use crate::rules::{Board, Change, Ending, Move, Row};

fn with_goal(goal: Goal, hole_seed: u64) -> Srs {
    Srs::new(Start { goal, hole_seed, ..setup("I", &[]) })
}

fn hole(row: Row) -> i8 {
    let holes: Vec<_> = (0..10).filter(|&x| row.cell(x) == 0).collect();
    assert_eq!(holes.len(), 1);
    holes[0]
}

/// Rows of cheese on the board, and still to be cleared.
fn cheese(game: &Srs) -> (u8, u16) {
    (game.modern().garbage, game.modern().remaining.unwrap())
}

/// Drops an upright I into `column`.
fn plug(game: &mut Srs, column: i8) {
    game.press_all("cw");
    while game.play(Move::Left, 0).is_ok() {}
    (0..column).for_each(|_| game.press_all("right"));
    game.press_all("drop");
}

fn dig(game: &mut Srs) {
    plug(game, hole(game.view().board.row(20 - game.modern().garbage as i8)));
}

/// A game whose first `rows` holes all differ, so that an I in each covers none of the others.
fn open_cheese(total: u32, rows: usize) -> Srs {
    let is_open = |game: &Srs| {
        let view = game.view();
        let top = 20 - usize::from(game.modern().garbage);
        let holes: Vec<_> = view.board.visible()[top..][..rows].iter().map(|&row| hole(row)).collect();
        (1..rows).all(|index| !holes[..index].contains(&holes[index]))
    };
    (0..).map(|seed| with_goal(Goal::Cheese(total), seed)).find(is_open).unwrap()
}

#[test]
fn cheese_starts_with_up_to_nine_rows_whose_holes_never_line_up() {
    for (seed, total) in (0..200).zip([1, 8, 9, 10, 1000].into_iter().cycle()) {
        let game = with_goal(Goal::Cheese(total), seed);
        let rows = total.min(9) as usize;
        assert_eq!((cheese(&game), game.picture().len()), ((rows as u8, total as u16), rows));
        let holes: Vec<_> = game.view().board.visible()[20 - rows..].iter().map(|&row| hole(row)).collect();
        assert!(holes.windows(2).all(|pair| pair[0] != pair[1]), "{holes:?}");
    }
}

#[test]
fn a_clear_adds_a_row_only_below_three_and_any_other_lock_refills_as_far_as_the_cheese_lasts() {
    for (total, refilled) in [(100, (9, 93)), (12, (5, 5))] {
        let mut game = open_cheese(total, 7);
        let on_board = [(); 7].map(|()| {
            dig(&mut game);
            cheese(&game).0
        });
        assert_eq!(on_board, [8, 7, 6, 5, 4, 3, 3]);
        game.press_all("drop");
        assert_eq!(cheese(&game), refilled);
    }
}

#[test]
fn cheese_rises_under_a_given_board_and_only_its_own_rows_count() {
    let mut game = Srs::new(Start { goal: Goal::Cheese(1), ..setup("I", &["XXXXX.XXXX"; 12]) });
    assert_ne!(hole(game.view().board.row(19)), 5);
    (0..3).for_each(|_| plug(&mut game, 5));
    assert_eq!((game.view().lines, game.modern().level, cheese(&game), game.ending()), (12, 1, (1, 1), None));
    dig(&mut game);
    assert_eq!((cheese(&game), game.ending()), ((0, 0), Some(Ending::Finished)));
}

#[test]
fn a_goal_deals_the_same_pieces_and_a_seed_keeps_its_holes() {
    let start = |goal| Srs::new(Start { goal, hole_seed: !1, ..Start::new(Tiles::bags(1)) });
    let (plain, game) = (start(Goal::Endless), start(Goal::Cheese(9)));
    assert_eq!((&game.tiles, game.modern().queue), (&plain.tiles, plain.modern().queue));
    let holes: Vec<_> = game.view().board.visible()[11..].iter().map(|&row| hole(row)).collect();
    assert_eq!(holes, [7, 1, 4, 8, 2, 3, 2, 1, 8]);
}

#[test]
fn time_is_up_before_a_fall_of_the_same_millisecond() {
    let mut game = Srs::new(Start { goal: Goal::Seconds(2), gravity: true, ..setup("O", &[]) });
    assert_eq!((game.tick(), game.due(), game.tick()), (Some(Change::Moved), Some(2000), Some(Change::TimeUp)));
    assert_eq!((game.ending(), game.due()), (Some(Ending::Finished), None));
}

#[test]
fn a_rising_row_lifts_the_piece_only_if_it_must_and_gives_it_no_more_time() {
    let mut game = Srs::new(Start { goal: Goal::Rise(200), gravity: true, ..setup("O", &[]) });
    game.press_all(&format!("down*{}", game.live().drop - 1));
    let ticks = [(); 4].map(|()| (game.due().unwrap(), game.tick().unwrap(), game.live().piece.y));
    assert_eq!(ticks[..3], [(200, Change::Risen, 18), (400, Change::Risen, 17), (600, Change::Risen, 16)]);
    assert_eq!((ticks[3].0, ticks[3].1, game.modern().garbage), (700, Change::Locked, 3));
}

#[test]
fn rising_rows_end_a_game_in_which_nothing_locks() {
    for board in [Board::default(), board(&["X........."; 39])] {
        let mut game = Srs::new(Start { goal: Goal::Rise(100), board, ..setup("T", &[]) });
        assert!(std::iter::from_fn(|| game.tick()).take(50).count() <= 40);
        assert_eq!(game.ending(), Some(Ending::ToppedOut));
    }
}
