//! The figures by which players judge their play. None of them changes the game.

use serde::{Deserialize, Serialize};

use super::Award;
use super::finesse::{STEERING, faults};
use crate::rules::{Board, Move, Piece};

/// A game's totals as of its last lock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub pieces: u32,
    /// Keys that were no repeats.
    pub presses: u32,
    /// Faults.
    pub finesse: u32,
    /// Rows sent.
    pub attack: u32,
    /// Garbage rows cleared.
    pub dug: u32,
    /// Clears in a row that were paid the back-to-back bonus.
    pub b2b: u16,
    pub combo: u16,
}

/// Keeps a [`Tally`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counter {
    pub tally: Tally,
    /// Since the last lock.
    presses: u32,
    /// Of moves and turns, since the live piece entered.
    steering: u32,
}

impl Counter {
    /// `key` is `None` for a press that does not reach the piece. A blocked move does.
    pub fn press(&mut self, key: Option<Move>) {
        self.presses = self.presses.saturating_add(1);
        self.steering = self.steering.saturating_add(key.is_some_and(|key| STEERING.contains(&key)).into());
    }

    pub(super) fn hold(&mut self) {
        self.steering = 0;
    }

    /// `board` does not have the piece yet.
    pub(super) fn place(&mut self, board: &Board, piece: Piece) {
        let tally = &mut self.tally;
        tally.pieces = tally.pieces.saturating_add(1);
        tally.presses = tally.presses.saturating_add(std::mem::take(&mut self.presses));
        tally.finesse = tally.finesse.saturating_add(faults(board, piece, std::mem::take(&mut self.steering)));
        tally.combo = 0;
    }

    /// Follows [`Counter::place`] if the piece cleared rows.
    pub(super) fn clear(&mut self, award: Option<Award>, sent: usize, dug: usize) {
        let tally = &mut self.tally;
        tally.attack = tally.attack.saturating_add(sent as u32);
        tally.dug = tally.dug.saturating_add(dug as u32);
        tally.b2b = if award.is_some_and(|award| award.b2b) { tally.b2b.saturating_add(1) } else { 0 };
        tally.combo = award.map_or(0, |award| award.combo.try_into().unwrap_or(u16::MAX));
    }
}
