//! A node of the search: the game after some placements.

use super::field::Field;
use super::form::Placement;
use super::rating::rate;
use super::weights::Weights;
use crate::arena::bot::{Place, Position};
use crate::rules::srs::{Spin, Streaks};
use crate::rules::{HEIGHT, Shape};

/// Outweighs all that a line of play can earn.
const TOPPED_OUT: i32 = -1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub field: Field,
    /// The piece that can be placed instead of the next one: the held one, or else the live one. Only SRS has it.
    pub spare: Option<Shape>,
    streaks: Streaks,
    incoming: u8,
    /// Rows that have risen. Their holes are unknown, so they only lift the field.
    risen: u8,
}

impl State {
    /// The state now, and the pieces that follow its spare one.
    pub fn of(position: &Position) -> (State, Vec<Shape>) {
        let mut pieces = position.hold.into_iter().chain([position.live.piece().shape]).chain(position.queue.clone());
        let (spare, streaks) = match position.live {
            Place::Srs(_) => (pieces.next(), position.streaks),
            Place::Classic(_) => (None, Streaks::default()),
        };
        let incoming = position.incoming.min(HEIGHT as usize) as u8;
        (State { field: Field::of(&position.board), spare, streaks, incoming, risen: 0 }, pieces.collect())
    }

    pub fn is_modern(&self) -> bool {
        self.spare.is_some()
    }

    /// Places `next` or the spare piece, and returns what the lock is worth.
    #[inline]
    pub fn lock(&mut self, placement: Placement, next: Shape, weights: &Weights) -> i32 {
        if placement.shape != next {
            self.spare = Some(next);
        }
        let locked_out = placement.y + self.risen >= HEIGHT as u8;
        // Only a board from a faulty server has full rows to begin with.
        let rows = self.field.place(placement).min(4);
        let mut reward = match (rows, placement.spin) {
            (0, _) => 0,
            (_, None) => weights.clears[rows - 1],
            (_, Some(Spin::Mini)) => weights.mini_clear,
            (_, Some(Spin::Full)) => weights.spin_clears[rows.min(3) - 1],
        };
        if self.is_modern() {
            let perfect = rows > 0 && self.risen == 0 && self.field.heights == [0; 10];
            if let Some(award) = self.streaks.lock(rows, placement.spin, perfect) {
                let attack = award.attack(rows) as u8;
                self.incoming = self.incoming.saturating_sub(attack);
                reward += weights.attack * i32::from(attack) + weights.combo * award.combo.min(10) as i32;
            }
            let is_wasted = placement.shape == Shape::T && (rows == 0 || placement.spin != Some(Spin::Full));
            reward += if is_wasted { weights.wasted_t } else { 0 };
        }
        if rows == 0 || !self.is_modern() {
            self.risen += std::mem::take(&mut self.incoming);
        }
        let highest = |columns: &[u8]| i32::from(columns.iter().copied().fold(0, u8::max) + self.risen);
        // A classic piece enters inside the board, and an I is four rows tall.
        let ceiling = i32::from(if self.is_modern() { HEIGHT } else { HEIGHT - 4 });
        let topped_out = locked_out || highest(&self.field.heights[3..7]) > ceiling;
        reward
            + weights.risk * (highest(&self.field.heights) - 8).max(0).pow(2) / 16
            + if topped_out { TOPPED_OUT } else { 0 }
    }

    #[inline]
    pub fn rating(&self, weights: &Weights) -> i32 {
        let (garbage, holds_t) = (self.risen + self.incoming, self.spare == Some(Shape::T));
        rate(&self.field, garbage, self.is_modern(), holds_t, weights)
            + weights.garbage * i32::from(garbage)
            + weights.back_to_back * i32::from(self.streaks.last_clear_was_difficult)
            + weights.held_t * i32::from(holds_t)
            + weights.held_i * i32::from(self.spare == Some(Shape::I))
    }
}
