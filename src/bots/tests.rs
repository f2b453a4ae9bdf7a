use std::collections::HashSet;

use proptest::prelude::*;

use super::route::Route;
use super::search::Search;
use super::stack::Stack;
use super::*;
use crate::rules::srs::{Pose, Spin, Srs, Start, Streaks};
use crate::rules::tests::{board, moves, picture, seeded};
use crate::rules::{Board, Change, Classic, Millis, Move, Piece, Shape, Tiles, View};

/// A bot and its hands.
pub struct Player {
    bot: Bot,
    steering: Steering,
    streaks: Streaks,
    pub searches: usize,
}

impl Player {
    pub fn new(level: Level, view: View) -> Player {
        let steering = Steering::new(Position::of(&view, Streaks::default(), 0));
        Player { bot: Bot::new(level, 1), steering, streaks: Streaks::default(), searches: 0 }
    }

    fn next_key(&mut self) -> Option<Move> {
        if self.steering.keys().next().is_none() {
            self.searches += 1;
            self.steering.follow(self.bot.choose(&self.steering.position));
        }
        self.steering.keys().next()
    }

    fn see(&mut self, change: Change, view: View, incoming: usize) {
        if change == Change::Locked {
            self.streaks.lock(view.cleared.count(), view.modern.and_then(|modern| modern.award?.spin), false);
        }
        match change {
            Change::Locked | Change::Held => self.steering.see_new_piece(Position::of(&view, self.streaks, incoming)),
            _ => self.steering.see_move(Placement::of(view.live.piece, view.live.facing)),
        }
    }
}

pub fn srs_match(level: u8) -> Srs {
    Srs::new(Start { level, ..Start::new(Tiles::bags(1)) })
}

/// What gravity does if it is due by `now`, or else what the bot's key does, which may not be ignored.
pub fn advance(game: &mut Srs, bot: &mut Player, now: Millis) -> Change {
    let due = game.due().is_some_and(|due| due <= now);
    let change = if due { game.tick().unwrap() } else { game.play(bot.next_key().unwrap(), now).unwrap() };
    bot.see(change, game.view(), game.garbage.incoming.len());
    change
}

/// Lets the bot play up to `pieces`, with a tick after every `keys_a_tick` keys. No key of its may be ignored.
fn play(game: &mut Classic, level: Level, pieces: usize, keys_a_tick: usize) {
    let mut bot = Player::new(level, game.view());
    let (mut locked, mut keys) = (0, 0);
    while locked < pieces && !game.is_over() {
        keys += 1;
        let key = if keys % keys_a_tick == 0 { Move::Down } else { bot.next_key().unwrap() };
        let change = game.play(key).unwrap();
        locked += usize::from(change == Change::Locked);
        bot.see(change, game.view(), 0);
    }
}

#[test]
#[rustfmt::skip]
fn it_slides_under_an_overhang() {
    let rows = board(&["JJ........",
                       "....JJJJJJ",
                       "....JJJJJJ"]);
    let mut game = Classic::new(rows, Tiles::list("O".parse().unwrap()));
    play(&mut game, Level::Hard, 2, usize::MAX);
    assert_eq!(picture(&game.view().board), ["JJ........"]);
}

#[test]
fn it_ignores_a_place_that_no_keys_reach() {
    let sealed = board(&["JJJJJJJJJ.", "..JJJJJJJJ", "..JJJJJJJJ"]);
    let live = Classic::new(sealed, Tiles::list("O".parse().unwrap())).live().piece;
    assert_eq!(
        Search::new(&Stack::of(&sealed), Placement::Classic(live))
            .landings()
            .map(|landing| landing.y)
            .collect::<Vec<_>>(),
        [16; 9]
    );
}

#[test]
fn all_but_easy_keep_playing_while_gravity_disturbs_them() {
    for level in [Level::Expert, Level::Hard, Level::Normal] {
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
        let mut game = srs_match(1);
        let mut bot = Player::new(Level::Hard, game.view());
        let (mut locks, mut holds, mut sent) = (0, 0, 0);
        while locks < 200 {
            match advance(&mut game, &mut bot, 0) {
                Change::Locked => {
                    locks += 1;
                    sent += game.garbage.outgoing.len();
                    if locks % garbage_every == 0 {
                        let row = format!("{:X<10}", "X".repeat(locks * 7 / 8 % 10) + ".");
                        game.garbage.incoming.extend([board(&[&row]).row(19); 2]);
                    }
                }
                Change::Held => holds += 1,
                _ => {}
            }
        }
        let lines = game.view().lines;
        assert!(holds > 20 && if garbage_every == 8 { lines > 105 } else { sent > 50 }, "{holds} {sent} {lines}");
    }
}

#[test]
fn it_searches_once_for_a_piece_despite_holds_and_falls() {
    // At this level and pace a piece falls a row for every other key.
    let mut game = srs_match(9);
    let mut bot = Player::new(Level::Hard, game.view());
    let changes: Vec<_> = (0..).step_by(30).take(150).map(|ms| advance(&mut game, &mut bot, ms)).collect();
    let [locks, holds] =
        [Change::Locked, Change::Held].map(|kind| changes.iter().filter(|&&change| change == kind).count());
    assert!(holds > 3 && locks > 15 && bot.searches <= locks + 1, "{holds} {locks} {}", bot.searches);
}

#[test]
fn every_key_works_at_every_level() {
    for (strength, level) in
        (1..=20).map(|level| (Level::Hard, level)).chain([9, 14, 20].map(|level| (Level::Expert, level)))
    {
        let mut game = srs_match(level);
        let mut bot = Player::new(strength, game.view());
        for ms in (0..).step_by(5).take(600) {
            advance(&mut game, &mut bot, ms);
        }
        assert!(game.view().lines > 12, "{strength} at level {level}: {} rows", game.view().lines);
    }
}

#[test]
fn a_piece_that_does_not_fit_gets_no_key() {
    let game = Classic::new(board(&["XXXXXXXXX."; 20]), Tiles::uniform(1));
    for level in [Level::Hard, Level::Expert] {
        assert_eq!(Player::new(level, game.view()).next_key(), None);
    }
}

/// Rows from sparse to nearly full, so that there are overhangs, caves and rows to clear, up into the hidden ones.
pub fn any_board() -> impl Strategy<Value = Board> {
    let row = prop_oneof![4 => "(\\.|\\.|\\.|X){10}", 2 => "[.X]{4}\\.[.X]{5}", 1 => "XXXX\\.[.X]XXXX"];
    let row = row.prop_filter_map("a full row", |row| Some(row.parse::<Board>().ok()?.row(19)));
    prop::collection::vec(row, 0..26).prop_map(|rows| Board::from_rows(&rows))
}

/// A piece of either ruleset, a few keys after it has entered.
pub fn any_start() -> impl Strategy<Value = Placement> {
    let keys = prop::sample::select(moves("left right cw ccw down").collect::<Vec<_>>());
    (prop::sample::select(&Shape::ALL), any::<bool>(), prop::collection::vec(keys, 0..6)).prop_map(
        |(shape, srs, keys)| {
            let empty = Board::default();
            let entered = match srs {
                true => Placement::Srs(Pose::enter(shape, &empty).unwrap()),
                false => {
                    let tiles = Tiles::list(shape.letter().to_string().parse().unwrap());
                    Placement::Classic(Classic::new(empty, tiles).live().piece)
                }
            };
            keys.into_iter().fold(entered, |placement, key| placement.moved(&empty, key).unwrap_or(placement))
        },
    )
}

fn sorted(landings: impl Iterator<Item = Piece>) -> Vec<(u8, i8, i8)> {
    let mut landings: Vec<_> = landings.map(|piece| (piece.orientation, piece.x, piece.y)).collect();
    landings.sort_unstable();
    landings
}

/// Tries every key at every placement, through the rules' own moves.
fn plain_search(board: &Board, start: Placement) -> Vec<(u8, i8, i8)> {
    let keys: Vec<_> = moves("left right cw ccw down").collect();
    let (mut open, mut seen, mut landings) = (vec![start], HashSet::new(), Vec::new());
    while let Some(placement) = open.pop() {
        if board.fits(placement.piece()) && seen.insert((placement.facing(), placement.piece().x, placement.piece().y))
        {
            landings.extend(placement.moved(board, Move::Drop).map(Placement::piece));
            open.extend(keys.iter().filter_map(|&key| placement.moved(board, key)));
        }
    }
    let mut landings = sorted(landings.into_iter());
    landings.dedup();
    landings
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_search_finds_exactly_the_landings_of_a_plain_one(board in any_board(), start in any_start()) {
        prop_assert_eq!(sorted(Search::new(&Stack::of(&board), start).landings()), plain_search(&board, start));
    }

    #[test]
    fn every_landing_has_a_route_that_leads_there(board in any_board(), start in any_start()) {
        let search = Search::new(&Stack::of(&board), start);
        for piece in search.landings() {
            let find = |spin| Route::find(&board, &search, Landing { piece, spin });
            let (mut route, mut placement) = (Landing::SPINS.into_iter().find_map(find).unwrap(), start);
            for key in route.keys().collect::<Vec<_>>() {
                route = route.rest_from(&board, placement).unwrap();
                prop_assert_eq!(route.keys().next(), Some(key));
                placement = placement.moved(&board, key).unwrap();
            }
            prop_assert_eq!(placement.piece(), piece);
        }
    }
}

/// Every lock that keys can give a T, with its spin, found by playing them.
fn plain_t_locks(start: &Srs) -> Vec<(u8, i8, i8, Option<u8>)> {
    let (mut open, mut seen, mut locks) = (vec![start.clone()], HashSet::new(), Vec::new());
    while let Some(game) = open.pop() {
        let (mut dropped, live) = (game.clone(), game.live());
        dropped.play(Move::Drop, 0).unwrap();
        let spin = dropped.view().modern.unwrap().award.and_then(|award| award.spin).map(|spin| spin as u8);
        let Piece { orientation, x, y, .. } = live.piece;
        if seen.insert((orientation, x, y, spin)) {
            locks.push((orientation, x, y + live.drop, spin));
            open.extend(moves("left right cw ccw down").filter_map(|key| {
                let mut next = game.clone();
                next.play(key, 0).ok().map(|_| next)
            }));
        }
    }
    locks.sort_unstable();
    locks.dedup();
    locks
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_t_is_planned_into_every_spin_that_keys_can_give_it(board in any_board()) {
        let game = Srs::new(Start { board, gravity: false, ..Start::new(Tiles::list("T".parse().unwrap())) });
        prop_assume!(game.ending().is_none());
        let position = Position::of(&game.view(), Streaks::default(), 0);
        let mut found = Vec::new();
        for landing @ Landing { piece, spin } in position.landings() {
            let (mut played, route) = (game.clone(), position.plan(landing).unwrap().route);
            for key in route.keys() {
                played.play(key, 0).unwrap();
            }
            prop_assert_eq!(played.view().modern.unwrap().award.and_then(|award| award.spin), spin);
            found.push((piece.orientation, piece.x, piece.y, spin.map(|spin: Spin| spin as u8)));
        }
        found.sort_unstable();
        prop_assert_eq!(found, plain_t_locks(&game));
    }
}
