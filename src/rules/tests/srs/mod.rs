//! The modern rules.

mod kicks;
mod pieces;
mod scoring;
mod timing;
mod versus;

use std::time::Duration;

use super::{board, moves, picture};
use crate::rules::srs::{Modern, Srs};
use crate::rules::{Setup, Tiles};

/// Without gravity.
fn setup(tiles: &str, rows: &[&str]) -> Setup {
    Setup { board: board(rows), gravity: false, ..Setup::new(Tiles::List(tiles.parse().unwrap())) }
}

fn srs(tiles: &str, rows: &[&str]) -> Srs {
    Srs::new(setup(tiles, rows))
}

impl Srs {
    /// `fall` stands for as many `down`s as work.
    fn press_all(&mut self, keys: &str) {
        for word in keys.split(' ') {
            let word = if word == "fall" { format!("down*{}", self.live().drop) } else { word.into() };
            for key in moves(&word) {
                self.play(key, Duration::ZERO).unwrap();
            }
        }
    }

    fn picture(&self) -> Vec<String> {
        picture(&self.view().board)
    }

    fn modern(&self) -> Modern {
        self.view().modern.unwrap()
    }
}
