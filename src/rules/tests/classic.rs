use super::{board, moves, picture};
use crate::rules::{Board, Change, Classic, Garbage, Ignored, Live, Move, Piece, Shape, Tiles, Turn};

fn classic(tiles: &str, rows: &[&str]) -> Classic {
    Classic::new(board(rows), Tiles::list(tiles.parse().unwrap()))
}

impl Classic {
    fn press_all(&mut self, keys: &str) {
        for key in moves(keys) {
            self.play(key).unwrap();
        }
    }

    fn picture(&self) -> Vec<String> {
        picture(&self.view().board)
    }

    fn wire(&self) -> (u8, u8, i8, i8, i8) {
        let Live { piece, drop, .. } = self.live();
        (piece.shape.code(), piece.orientation, piece.x, piece.y, drop)
    }
}

#[test]
fn new_pieces_touch_the_top() {
    for (code, y) in (1..).zip([1, 3, 1, 2, 2, 2, 2]) {
        assert_eq!(classic(&code.to_string(), &[]).wire(), (code, 0, 4, y, 19 - y));
    }
}

#[test]
fn the_reference_point_is_the_largest_y_and_the_median_x() {
    for shape in Shape::ALL {
        for orientation in 0..shape.orientations().len() as u8 {
            let cells = Piece { shape, orientation, x: 5, y: 9 }.cells();
            let mut xs = cells.map(|(x, _)| x);
            xs.sort_unstable();
            assert_eq!(((xs[1] + xs[2]) / 2, cells.map(|(_, y)| y).into_iter().max()), (5, Some(9)));
        }
    }
}

#[test]
#[rustfmt::skip]
fn every_orientation_lands_as_drawn() {
    let drawings: [(&str, &[&[&str]]); 7] = [
        ("O", &[&["....OO....", "....OO...."]]),
        ("I", &[&["....I....."; 4], &["...IIII..."]]),
        ("T", &[&["...TTT....", "....T....."], &["....T.....", "...TT.....", "....T....."],
                &["....T.....", "...TTT...."], &["....T.....", "....TT....", "....T....."]]),
        ("L", &[&["....L.....", "....L.....", "....LL...."], &["....LLL...", "....L....."],
                &["...LL.....", "....L.....", "....L....."], &[".....L....", "...LLL...."]]),
        ("J", &[&["....J.....", "....J.....", "...JJ....."], &["....J.....", "....JJJ..."],
                &["....JJ....", "....J.....", "....J....."], &["...JJJ....", ".....J...."]]),
        ("S", &[&["....S.....", "....SS....", ".....S...."], &["....SS....", "...SS....."]]),
        ("Z", &[&[".....Z....", "....ZZ....", "....Z....."], &["...ZZ.....", "....ZZ...."]]),
    ];
    for (tile, pictures) in drawings {
        for turns in 0..5 {
            for (keys, orientation) in [(format!("cw*{turns}"), turns), (format!("ccw*{turns}"), 8 - turns)] {
                let mut game = classic(tile, &[]);
                game.press_all(&format!("{keys} drop"));
                assert_eq!(game.picture(), pictures[orientation % pictures.len()], "{tile} {keys}");
            }
        }
    }
}

#[test]
fn a_turn_shifts_off_the_top_and_the_walls() {
    let mut game = classic("T", &[]);
    game.press_all("cw");
    assert_eq!(game.wire(), (3, 1, 4, 2, 17));

    for (tile, keys, x) in [("I", "left*4 cw", 1), ("I", "right*5 cw", 7), ("L", "right*4 cw", 7)] {
        let mut game = classic(tile, &[]);
        game.press_all(keys);
        assert_eq!(game.wire().2, x, "{tile} {keys}");
    }
}

#[test]
fn a_turn_never_kicks_off_a_filled_cell() {
    let mut game = classic("I", &["...X......"]);
    game.press_all("down*16");
    assert_eq!(game.play(Move::Turn(Turn::Clockwise)), Err(Ignored::Blocked));
    assert_eq!(game.wire(), (2, 0, 4, 19, 0));
}

#[test]
fn turning_an_o_is_a_move_that_changes_nothing() {
    let mut game = classic("O", &[]);
    assert_eq!(game.play(Move::Turn(Turn::Counterclockwise)), Ok(Change::Moved));
    assert_eq!(game.wire(), (1, 0, 4, 1, 18));
}

#[test]
fn down_locks_only_where_it_cannot_move() {
    let mut game = classic("OI", &[]);
    game.press_all("down*18");
    assert!(game.picture().is_empty());
    assert_eq!(game.play(Move::Down), Ok(Change::Locked));
    assert_eq!((game.wire(), game.view().next), ((2, 0, 4, 3, 14), Shape::O));
}

#[test]
#[rustfmt::skip]
fn a_piece_slides_under_an_overhang() {
    let mut game = classic("O", &["JJJJ......",
                                  "J.........",
                                  "J........."]);
    game.press_all("down*18 left*3");
    assert_eq!(game.play(Move::Left), Err(Ignored::Blocked));
    game.press_all("drop");
    assert_eq!(game.picture(), ["JJJJ......",
                                "JOO.......",
                                "JOO......."]);
}

#[test]
#[rustfmt::skip]
fn rows_that_are_not_adjacent_clear_together() {
    let mut game = classic("I", &[".LLLLLLLLL",
                                  "..S....Z..",
                                  ".TTTTTTTTT"]);
    game.press_all("left*4 drop");
    assert_eq!(game.picture(), ["I.........",
                                "I.S....Z.."]);
    assert_eq!(game.view().cleared.ys().collect::<Vec<_>>(), [17, 19]);
}

#[test]
fn one_to_four_rows_score_100_300_500_800() {
    for (rows, score) in (1..).zip([100, 300, 500, 800]) {
        let mut game = classic("I", &vec!["XXXX.XXXXX"; rows]);
        game.press_all("drop");
        assert_eq!((game.view().score, game.view().lines), (score, rows as u32));
    }
}

#[test]
fn the_game_ends_when_a_new_piece_overlaps() {
    let mut game = classic("I", &[]);
    game.press_all("drop*4");
    assert!(!game.is_over());
    game.press_all("drop");
    assert!(game.is_over());
    assert_eq!(game.wire(), (2, 0, 4, 3, 0));
    assert_eq!(game.play(Move::Left), Err(Ignored::Over));
}

#[test]
fn rows_clear_before_the_new_piece_is_judged() {
    let mut rows = vec!["XXXX.XXXXX"; 4];
    rows.extend(["....X....."; 16]);
    let mut game = classic("I", &rows);
    game.press_all("drop");
    assert_eq!((game.is_over(), game.view().cleared.ys().collect()), (false, vec![0, 1, 2, 3]));
}

#[test]
fn an_overlapping_piece_has_no_drop_even_above_a_gap() {
    let mut rows = vec!["....X....."];
    rows.extend([".........."; 19]);
    assert_eq!(classic("O", &rows).wire(), (1, 0, 4, 1, 0));
}

#[test]
fn seeds_deal_the_same_pieces_in_every_release() {
    for (seed, pieces) in [
        (0, "TITJTTITISSJIITZJZZZSLZOZOZT"),
        (1, "TOIOSTOLIJITOZLJZSZIOZJOOOTO"),
        (340, "IOOOSJSSTOTLLJSILJLOTLIZLILS"),
        (u64::MAX, "OIOZISLJSLJLOSLTOSSZITLLIJOL"),
    ] {
        let mut tiles = Tiles::uniform(seed);
        assert_eq!(pieces.chars().map(|_| tiles.draw().letter()).collect::<String>(), pieces, "seed {seed}");
    }
}

#[test]
fn random_tiles_are_uniform_and_independent_of_the_last() {
    let mut tiles = Tiles::uniform(1);
    let mut pairs = [0; 49];
    for _ in 0..49_000 {
        pairs[usize::from((tiles.draw().code() - 1) * 7 + tiles.draw().code() - 1)] += 1;
    }
    assert!(pairs.iter().all(|count| (870..1130).contains(count)), "{pairs:?}");
}

#[test]
#[rustfmt::skip]
fn cleared_rows_are_sent_in_their_colours_with_one_cell_emptied() {
    let mut holes = std::collections::HashSet::new();
    for seed in 0..60 {
        let mut game = classic("I", &["TTTT.LLLLL",
                                      "S........S",
                                      "JJJJ.ZZZZZ"]);
        game.garbage = Garbage::new(seed);
        game.press_all("drop");
        let sent = picture(&Board::from_rows(&game.garbage.outgoing));
        assert_eq!(sent.len(), 2);
        for (mut row, full) in sent.into_iter().zip(["TTTTILLLLL", "JJJJIZZZZZ"]) {
            let hole = row.find('.').unwrap();
            row.replace_range(hole..=hole, &full[hole..=hole]);
            assert_eq!(row, full);
            holes.insert(hole);
        }
    }
    assert_eq!(holes.len(), 10);
}

#[test]
#[rustfmt::skip]
fn incoming_rows_rise_after_a_clear_and_nothing_cancels() {
    let mut game = classic("O", &["TTTT..TTTT"]);
    game.garbage.incoming.extend(&board(&["SSS.SSSSSS", ".ZZZZZZZZZ"]).visible()[18..]);
    game.press_all("drop");
    assert_eq!(game.picture(), ["....OO....",
                                "SSS.SSSSSS",
                                ".ZZZZZZZZZ"]);
    let garbage = &game.garbage;
    assert_eq!((garbage.incoming.len(), garbage.outgoing.len()), (0, 1));
}

#[test]
fn pushing_a_cell_off_the_top_loses_though_the_new_piece_fits() {
    for (rising, over) in [(2, false), (3, true)] {
        let mut game = classic("O", &["X........."; 18]);
        game.garbage.incoming = vec![board(&["XXXXXXXXX."]).row(19); rising];
        game.press_all("drop");
        assert_eq!((game.is_over(), game.view().board.fits(game.live().piece)), (over, true));
    }
}
