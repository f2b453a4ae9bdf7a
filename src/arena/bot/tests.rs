use super::*;
use crate::rules::tests::{board, picture};
use crate::rules::{Change, Classic, Garbage, Ruleset, Setup, Tiles, View};

fn see_new(bot: &mut Bot, view: View) {
    let spare = view.modern.filter(|modern| modern.can_hold).map(|modern| modern.hold.unwrap_or(view.next));
    bot.see_board(view.board, spare);
    bot.see_piece(view.live.piece, view.live.facing);
}

/// Lets the bot play up to `pieces`, with a tick after every `keys_a_tick` keys. No key of its may be ignored.
fn play(game: &mut Classic, level: Level, pieces: usize, keys_a_tick: usize) {
    let mut bot = Bot::new(level, 1);
    see_new(&mut bot, game.view());
    let (mut locked, mut keys) = (0, 0);
    while locked < pieces && !game.is_over() {
        keys += 1;
        let key = if keys % keys_a_tick == 0 { Move::Down } else { bot.next_key().unwrap() };
        if game.play(key).unwrap() == Change::Locked {
            locked += 1;
            see_new(&mut bot, game.view());
        } else {
            bot.see_piece(game.live().piece, game.live().facing);
        }
    }
}

#[test]
#[rustfmt::skip]
fn it_slides_under_an_overhang() {
    let rows = board(&["JJ........",
                       "....JJJJJJ",
                       "....JJJJJJ"]);
    let mut game = Classic::new(rows, Tiles::List("O".parse().unwrap()));
    play(&mut game, Level::Hard, 2, usize::MAX);
    assert_eq!(picture(&game.view().board), ["JJ........"]);
}

#[test]
fn it_ignores_a_place_that_no_keys_reach() {
    let sealed = board(&["JJJJJJJJJ.", "..JJJJJJJJ", "..JJJJJJJJ"]);
    let live = Classic::new(sealed, Tiles::List("O".parse().unwrap())).live().piece;
    assert_eq!(
        Search::from(&sealed, Place::Classic(live)).landings().map(|landing| landing.y).collect::<Vec<_>>(),
        [16; 9]
    );
}

#[test]
fn hard_and_normal_keep_playing_while_gravity_disturbs_them() {
    for level in [Level::Hard, Level::Normal] {
        let mut game = Classic::new(Board::default(), Tiles::uniform(1));
        play(&mut game, level, 300, 5);
        assert!(game.view().lines > 110, "{level:?} cleared {}", game.view().lines);
    }
}

#[test]
fn easy_clears_some_rows_and_then_loses_by_itself() {
    for seed in 0..3 {
        let mut game = Classic::new(Board::default(), Tiles::uniform(seed));
        play(&mut game, Level::Easy, 600, 4);
        assert!(game.is_over() && game.view().lines >= 4, "seed {seed}: {} rows", game.view().lines);
    }
}

#[test]
fn under_srs_it_holds_attacks_and_digs_through_garbage() {
    for garbage_every in [usize::MAX, 8] {
        let mut game = Ruleset::Srs.start(Setup { garbage: Some(Garbage::new(1)), ..Setup::new(Tiles::bags(1)) });
        let mut bot = Bot::new(Level::Hard, 1);
        see_new(&mut bot, game.view());
        let (mut locks, mut holds) = (0, 0);
        while locks < 200 {
            match game.play(bot.next_key().unwrap(), Duration::ZERO).unwrap() {
                Change::Locked => {
                    locks += 1;
                    see_new(&mut bot, game.view());
                    if locks % garbage_every == 0 {
                        let row = format!("{:X<10}", "X".repeat(locks * 7 / 8 % 10) + ".");
                        game.garbage().unwrap().incoming.extend([board(&[&row]).row(19); 2]);
                    }
                }
                Change::Held => {
                    holds += 1;
                    see_new(&mut bot, game.view());
                }
                _ => bot.see_piece(game.live().piece, game.live().facing),
            }
        }
        let (sent, lines) = (game.garbage().unwrap().outgoing.len(), game.view().lines);
        assert!(holds > 20 && if garbage_every == 8 { lines > 105 } else { sent > 50 }, "{holds} {sent} {lines}");
    }
}
