//! The classic rules, written from the protocol's description with none of the engine's code.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tetris::rules::Dice;

use super::fault::{Fault, Faults};

/// For each shape and orientation, the rows from the top down, each starting one column left of the reference point.
const SHAPES: [&[&str]; 7] = [
    &[".## .##"],
    &[".# .# .# .#", "####"],
    &["### .#", ".# ## .#", ".# ###", ".# .## .#"],
    &[".# .# .##", ".### .#", "## .# .#", "..# ###"],
    &[".# .# ##", ".# .###", ".## .# .#", "### ..#"],
    &[".# .## ..#", ".## ##"],
    &["..# .## .#", "## .##"],
];

pub type Grid = Arc<Mutex<Vec<[usize; 10]>>>;

pub fn empty_grid() -> Grid {
    Arc::new(Mutex::new(vec![[0; 10]; 20]))
}

fn is_free(grid: &[[usize; 10]], x: i32, y: i32) -> bool {
    (x as usize) < 10 && (y as usize) < 20 && grid[y as usize][x as usize] == 0
}

#[derive(Clone, Copy, Default)]
struct Piece {
    shape: usize,
    turn: usize,
    x: i32,
    y: i32,
}

pub struct Game {
    faults: Faults,
    grid: Grid,
    dice: Dice,
    live: Piece,
    next: usize,
    pub over: bool,
}

impl Game {
    pub fn new(faults: Faults, grid: Grid, mut dice: Dice) -> Game {
        let next = 1 + dice.roll(7);
        let mut game = Game { faults, grid, dice, live: Piece::default(), next, over: false };
        game.spawn();
        game
    }

    pub fn live(&self) -> Value {
        let Piece { shape, turn, x, y } = self.live;
        let drop = match self.over {
            true if self.faults.has(Fault::DropAtGameOver) => self.room(),
            true => 0,
            false => self.reported_drop(),
        };
        json!([shape, turn, x, y, drop])
    }

    /// Every value, as it is now.
    pub fn state(&self) -> Value {
        let pack = |row: &[usize; 10]| match self.faults.has(Fault::MirroredBoard) {
            true => row.iter().rev().fold(0, |bits, cell| bits * 8 + cell),
            false => row.iter().fold(0, |bits, cell| bits * 8 + cell),
        };
        let board: Vec<usize> = self.grid.lock().unwrap().iter().map(pack).collect();
        json!({"live": self.live(), "next": self.next, "board": board})
    }

    /// `None` if the key is ignored, or else whether the piece locked. The clock presses `tick`.
    pub fn press(&mut self, key: &str) -> Option<bool> {
        let Piece { shape, turn, x, y } = self.live;
        let turns = SHAPES[shape - 1].len();
        let wanted = match key {
            "left" => Piece { x: x - 1, ..self.live },
            "right" => Piece { x: x + 1, ..self.live },
            "cw" | "ccw" => {
                let forwards = (key == "cw") != (self.faults.has(Fault::JTurnsBackwards) && shape == 5);
                let turned = Piece { turn: (turn + if forwards { 1 } else { turns - 1 }) % turns, ..self.live };
                let pushed = self.pushed(turned);
                if self.faults.has(Fault::PushIgnoresStack) && pushed.x != x {
                    self.live = pushed;
                    return Some(false);
                }
                pushed
            }
            "drop" if self.faults.has(Fault::DropNeverLocks) => Piece { y: y + self.room(), ..self.live },
            "down" | "tick" if self.room() > 0 => Piece { y: y + 1, ..self.live },
            "down" if self.faults.has(Fault::DownNeverLocks) => return None,
            "tick" if self.faults.has(Fault::TickNeverLocks) => return None,
            "down" | "tick" | "drop" => {
                self.lock(key);
                return Some(true);
            }
            _ => return None,
        };
        if !self.fits(wanted) {
            return (self.faults.has(Fault::ReplyToIgnoredKey)).then_some(false);
        }
        self.live = wanted;
        Some(false)
    }

    fn cells(&self, Piece { shape, turn, x, y }: Piece) -> Vec<(i32, i32)> {
        let wrong = self.faults.has(Fault::WrongCell) && (shape, turn) == (5, 3);
        let picture = if wrong { "### .#" } else { SHAPES[shape - 1][turn] };
        let mut cells = Vec::with_capacity(4);
        let (mut column, mut row) = (x - 1, y - picture.matches(' ').count() as i32);
        for mark in picture.bytes() {
            if mark == b'#' {
                cells.push((column, row));
            }
            (column, row) = if mark == b' ' { (x - 1, row + 1) } else { (column + 1, row) };
        }
        cells
    }

    fn fits(&self, piece: Piece) -> bool {
        let grid = self.grid.lock().unwrap();
        self.cells(piece).iter().all(|&(x, y)| is_free(&grid, x, y))
    }

    fn pushed(&self, mut piece: Piece) -> Piece {
        let stuck = |fault| self.faults.has(fault) || self.faults.has(Fault::SCannotTurnAtWall) && piece.shape == 6;
        let (left, right) = (!stuck(Fault::NoPushOffLeftWall), !stuck(Fault::NoPushOffRightWall));
        while left && self.cells(piece).iter().any(|cell| cell.0 < 0) {
            piece.x += 1;
        }
        while right && self.cells(piece).iter().any(|cell| cell.0 > 9) {
            piece.x -= 1;
        }
        while !self.faults.has(Fault::NoPushOffTop) && self.cells(piece).iter().any(|cell| cell.1 < 0) {
            piece.y += 1;
        }
        piece
    }

    pub fn room(&self) -> i32 {
        let grid = self.grid.lock().unwrap();
        let mut room = 20;
        for (x, y) in self.cells(self.live) {
            let mut free = 0;
            while free < room && is_free(&grid, x, y + free + 1) {
                free += 1;
            }
            room = free;
        }
        room
    }

    fn reported_drop(&self) -> i32 {
        let top = |x: i32| self.grid.lock().unwrap().iter().take_while(|row| row[x as usize] == 0).count() as i32;
        let room = match self.faults.has(Fault::DropFromColumnTops) {
            true => self.cells(self.live).iter().map(|&(x, y)| top(x) - y - 1).min().unwrap(),
            false => self.room(),
        };
        room + i32::from(self.faults.has(Fault::DropOffByOne) && self.live.shape == 7 && self.live.turn == 1)
    }

    fn lock(&mut self, key: &str) {
        self.live.y += self.room();
        for (x, y) in self.cells(self.live) {
            self.grid.lock().unwrap()[y as usize][x as usize] = self.live.shape;
        }
        self.spawn();
        let blocked_before_clear = !self.fits(self.live);
        if !(key == "tick" && self.faults.has(Fault::TickNeverClears)) {
            self.clear();
        }
        let has = |fault| self.faults.has(fault);
        self.over = !self.fits(self.live) && !has(Fault::NoGameOver)
            || has(Fault::GameOverAtTopRow) && self.grid.lock().unwrap()[0] != [0; 10]
            || has(Fault::GameOverWithoutRoom) && self.room() == 0
            || has(Fault::GameOverBeforeClear) && blocked_before_clear;
    }

    fn clear(&mut self) {
        let mut grid = self.grid.lock().unwrap();
        let mut full: Vec<usize> = (0..20).filter(|&y| !grid[y].contains(&0)).collect();
        if self.faults.has(Fault::OnlyAdjacentRowsClear) {
            full = full.chunk_by(|a, b| a + 1 == *b).next().unwrap_or(&[]).to_vec();
        }
        if self.faults.has(Fault::AtMostThreeRowsClear) {
            full.truncate(3);
        }
        for y in full {
            let top = if self.faults.has(Fault::ClearKeepsTopRow) { grid[0] } else { [0; 10] };
            grid.remove(y);
            grid.insert(0, top);
        }
    }

    fn spawn(&mut self) {
        let height = SHAPES[self.next - 1][0].split(' ').count() as i32;
        self.live =
            Piece { shape: self.next, turn: 0, x: 4, y: height - 1 + i32::from(self.faults.has(Fault::SpawnsLow)) };
        self.next = 1 + self.dice.roll(7);
    }
}
