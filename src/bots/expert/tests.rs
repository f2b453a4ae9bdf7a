use proptest::prelude::*;

use super::field::Field;
use super::form::GridLanding;
use super::landings::each_landing;
use super::*;
use crate::bots::tests::{Player, advance, any_board, srs_match};
use crate::bots::{Landing, Level};
use crate::rules::srs::{Spin, Srs, Start, Streaks};
use crate::rules::tests::{board, seeded};
use crate::rules::{Board, Change, Tiles};

fn position(board: Board, tiles: &str) -> Position {
    let game = Srs::new(Start { board, ..Start::new(Tiles::list(tiles.parse().unwrap())) });
    Position::of(&game.view(), Streaks::default(), 0)
}

#[test]
fn alone_it_sends_over_seven_rows_for_ten_pieces_by_spins_and_back_to_backs() {
    let mut game = srs_match(1);
    let mut bot = Player::new(Level::Expert, game.view());
    let (mut locks, mut sent, mut spins, mut back_to_backs) = (0, 0, 0, 0);
    while locks < 400 {
        if advance(&mut game, &mut bot, 0) == Change::Locked {
            let award = game.view().modern.unwrap().award;
            (locks, sent) = (locks + 1, sent + game.garbage.outgoing.len());
            spins += usize::from(award.is_some_and(|award| award.spin == Some(Spin::Full)));
            back_to_backs += usize::from(award.is_some_and(|award| award.b2b));
        }
    }
    assert!(sent >= 280 && spins > 30 && back_to_backs > 30, "{sent} {spins} {back_to_backs}");
    assert_eq!(bot.searches, 400);
}

#[test]
fn it_digs_through_a_row_of_garbage_for_every_two_pieces() {
    let mut game = srs_match(1);
    let mut bot = Player::new(Level::Expert, game.view());
    for lock in 0..160 {
        if lock % 8 == 0 {
            let row = format!("{:X<10}", "X".repeat(lock * 7 / 8 % 10) + ".");
            game.garbage.incoming.extend([board(&[&row]).row(19); 4]);
        }
        while advance(&mut game, &mut bot, 0) != Change::Locked {}
    }
    assert!(game.ending().is_none() && game.view().modern.unwrap().garbage < 12);
}

#[test]
#[rustfmt::skip]
fn it_takes_a_t_spin_triple() {
    let rows = board(&["XX........",
                       "X.........",
                       "X.XXXXXXXX",
                       "X..XXXXXXX",
                       "X.XXXXXXXX"]);
    let Landing { piece, spin } = Expert::new(Network::built_in()).choose(&position(rows, "TOOOOOO")).unwrap().landing();
    assert_eq!((piece.shape, piece.x, piece.y, spin), (Shape::T, 1, 19, Some(Spin::Full)));
}

#[test]
fn the_built_in_network_has_weights_for_each_input() {
    assert_eq!(Network::built_in().0.len(), inputs::INPUTS);
}

#[test]
#[rustfmt::skip]
fn it_sees_the_nook_of_a_t_spin_triple_before_and_after_its_roof() {
    let rows = ["XX........",
                "X.........",
                "X.XXXXXXXX",
                "X..XXXXXXX",
                "X.XXXXXXX."];
    let nook = |rows| slots::nook(&Field::of(&board(rows)), 2).map(|nook| (nook.stage, nook.rows));
    assert_eq!([&rows[..], &rows[1..], &rows[2..]].map(nook), [Some((2, 2)), Some((1, 2)), Some((0, 2))]);
}

#[test]
fn rows_that_cancel_waiting_ones_are_not_sent() {
    let position = Position { incoming: 3, ..position(board(&["XXXXXXXXX."; 5]), "IOOOOOO") };
    let (mut state, _) = State::of(&position, true);
    let landing = GridLanding { shape: Shape::I, facing: 1, x: 9, y: 0, spin: None };
    assert_eq!((state.lock(landing, Shape::O), state.incoming, state.risen), (Some(1), 0, 0));
}

#[test]
fn under_league_terms_it_expects_the_delay_and_the_cap() {
    let position = Position {
        incoming: 14,
        league: Some(crate::bots::LeagueRows { delayed: 9 }),
        ..position(Board::default(), "OOOOOOO")
    };
    let (mut state, _) = State::of(&position, true);
    let risen = [0, 2, 4].map(|x| {
        state.lock(GridLanding { shape: Shape::O, facing: 0, x, y: 0, spin: None }, Shape::O);
        state.risen
    });
    assert_eq!(risen, [5, 13, 14]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn under_an_open_sky_the_quick_placements_are_those_of_a_full_search(board in any_board(), shape in prop::sample::select(&Shape::ALL)) {
        let board = Board::from_rows(&board.visible()[6..]);
        let exact = position(board, &shape.letter().to_string()).landings();
        let mut quick = Vec::new();
        each_landing(&Field::of(&board), shape, |landing| quick.push(landing.on_board()));
        prop_assert!(quick.iter().all(|landing| exact.contains(landing)));
        // Of the ways into one placement, it keeps only the best spin.
        let is_kept = |landing: &Landing| quick.iter().any(|kept| kept.piece == landing.piece && kept.spin.map(|spin| spin as u8) >= landing.spin.map(|spin| spin as u8));
        prop_assert!(exact.iter().all(is_kept));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_has_a_plan_wherever_the_piece_fits(board in any_board(), incoming in 0..60usize) {
        let position = Position { incoming, ..position(board, "ITSZLJO") };
        prop_assume!(board.fits(position.live.piece()));
        prop_assert!(Expert::new(Network::built_in()).choose(&position).is_some());
    }
}
