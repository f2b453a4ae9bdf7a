use super::{board, srs};
use crate::rules::srs::Pose;
use crate::rules::{Move, Shape, Turn};

/// Each shape's box in its four facings.
const BOXES: [(Shape, [&str; 4]); 7] = [
    (Shape::I, [".... #### .... ....", "..#. ..#. ..#. ..#.", ".... .... #### ....", ".#.. .#.. .#.. .#.."]),
    (Shape::J, ["#.. ### ...", ".## .#. .#.", "... ### ..#", ".#. .#. ##."]),
    (Shape::L, ["..# ### ...", ".#. .#. .##", "... ### #..", "##. .#. .#."]),
    (Shape::S, [".## ##. ...", ".#. .## ..#", "... .## ##.", "#.. ##. .#."]),
    (Shape::Z, ["##. .## ...", "..# .## .#.", "... ##. .##", ".#. ##. #.."]),
    (Shape::T, [".#. ### ...", ".#. .## .#.", "... ### .#.", ".#. ##. .#."]),
    (Shape::O, [".##. .##."; 4]),
];

/// From, to, and the (right, up) tries after the one in place: for J, L, S, T and Z, then for I.
type Tries = [(i8, i8); 4];
const TURNS: [(u8, u8, Tries, Tries); 8] = [
    (0, 1, [(-1, 0), (-1, 1), (0, -2), (-1, -2)], [(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (1, 0, [(1, 0), (1, -1), (0, 2), (1, 2)], [(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (1, 2, [(1, 0), (1, -1), (0, 2), (1, 2)], [(-1, 0), (2, 0), (-1, 2), (2, -1)]),
    (2, 1, [(-1, 0), (-1, 1), (0, -2), (-1, -2)], [(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (2, 3, [(1, 0), (1, 1), (0, -2), (1, -2)], [(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (3, 2, [(-1, 0), (-1, -1), (0, 2), (-1, 2)], [(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (3, 0, [(-1, 0), (-1, -1), (0, 2), (-1, 2)], [(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (0, 3, [(1, 0), (1, 1), (0, -2), (1, -2)], [(-1, 0), (2, 0), (-1, 2), (2, -1)]),
];

fn cells(drawing: &str, left: i8, top: i8) -> Vec<(i8, i8)> {
    let marks = drawing.split(' ').zip(top..).flat_map(|(row, y)| row.chars().zip(left..).map(move |(c, x)| (c, x, y)));
    marks.filter(|&(mark, ..)| mark == '#').map(|(_, x, y)| (x, y)).collect()
}

/// Rock with only these cells carved out, and the first column, since no row may be full.
fn cave(open: &[(i8, i8)]) -> Vec<String> {
    (10..20).map(|y| (0..10).map(|x| if x == 0 || open.contains(&(x, y)) { '.' } else { 'X' }).collect()).collect()
}

#[test]
fn every_facing_covers_the_cells_of_its_box() {
    for (shape, drawings) in BOXES {
        for (facing, drawing) in (0..).zip(drawings) {
            let pose = Pose { shape, facing, x: 3, y: 7 };
            assert_eq!(pose.piece().cells().to_vec(), cells(drawing, 3, 7), "{shape:?} {facing}");
            assert_eq!(Pose::of(pose.piece(), facing), pose);
        }
    }
}

#[test]
fn every_kick_of_every_turn() {
    let mut shadowed = Vec::new();
    for (shape, drawings) in &BOXES[..6] {
        for (from, to, most, long) in TURNS {
            let turn = if to == (from + 1) % 4 { Turn::Clockwise } else { Turn::Counterclockwise };
            let tries = [&[(0, 0)], &(if *shape == Shape::I { long } else { most })[..]].concat();
            let target = |index: usize| cells(drawings[usize::from(to)], 4 + tries[index].0, 13 - tries[index].1);
            let start = cells(drawings[usize::from(from)], 4, 13);
            // The sixth cave has room for no try at all.
            for carved in 0..=5 {
                let open = [start.clone(), if carved < 5 { target(carved) } else { Vec::new() }].concat();
                let rows = cave(&open);
                let rock = board(&rows.iter().map(String::as_str).collect::<Vec<_>>());
                let first = (0..5).find(|&index| target(index).iter().all(|cell| open.contains(cell)));
                let turned = Pose { shape: *shape, facing: from, x: 4, y: 13 }.turned(&rock, turn);
                let found = turned.map(|(pose, kick)| (pose.facing, pose.piece().cells().to_vec(), kick));
                assert_eq!(
                    found,
                    first.map(|index| (to, target(index), index)),
                    "{shape:?} {from} to {to} in {rows:#?}"
                );
                shadowed.extend((first.unwrap_or(5) != carved).then_some(*shape));
            }
        }
    }
    // No board can bring four of the T's kicks into use: wherever they fit, an earlier try does too.
    assert_eq!(shadowed, [Shape::T; 4]);
}

#[test]
fn every_offset_of_every_half_turn() {
    let offsets = [
        [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
        [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
        [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
        [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
    ];
    for ((shape, drawings), from) in BOXES[..6].iter().flat_map(|boxed| (0..4).map(move |from| (boxed, from))) {
        let target = |&(right, up): &(i8, i8)| cells(drawings[(from + 2) % 4], 4 + right, 13 - up);
        let tries = &offsets[from][..if *shape == Shape::I { 2 } else { 6 }];
        for carved in &offsets[from] {
            let open = [cells(drawings[from], 4, 13), target(carved)].concat();
            let rock = board(&cave(&open).iter().map(String::as_str).collect::<Vec<_>>());
            let flipped = Pose { shape: *shape, facing: from as u8, x: 4, y: 13 }.moved(&rock, Move::Flip);
            let first = tries.iter().map(target).find(|cells| cells.iter().all(|cell| open.contains(cell)));
            assert_eq!(flipped.map(|pose| pose.piece().cells().to_vec()), first, "{shape:?} from {from} by {carved:?}");
        }
    }
}

#[test]
#[rustfmt::skip]
fn a_floor_kick_goes_up() {
    let mut game = srs("I", &[]);
    game.press_all("fall cw drop");
    assert_eq!(game.picture(), ["......I..."; 4]);

    let mut game = srs("T", &[]);
    game.press_all("fall cw drop");
    assert_eq!(game.picture(), ["...T......",
                                "...TT.....",
                                "...T......"]);
}

#[test]
fn an_o_changes_only_its_facing() {
    let mut game = srs("O", &[]);
    let before = game.live();
    game.press_all("ccw");
    assert_eq!((game.live().piece, game.live().facing), (before.piece, Some(3)));
}
