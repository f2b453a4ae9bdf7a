//! The modern rules.

mod goals;
mod kicks;
mod league;
mod pieces;
mod scoring;
mod tally;
mod timing;
mod versus;

use super::{board, moves, picture};
use crate::rules::Modern;
use crate::rules::Tiles;
use crate::rules::srs::{Goal, Srs, Start};

/// Without gravity.
fn setup(tiles: &str, rows: &[&str]) -> Start {
    Start { board: board(rows), gravity: false, ..Start::new(Tiles::list(tiles.parse().unwrap())) }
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
                self.play(key, 0).unwrap();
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
