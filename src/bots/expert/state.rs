//! A node of the search: the game after some landings.

use super::field::Field;
use super::form::GridLanding;
use super::rating::rate;
use super::weights::Weights;
use crate::bots::Position;
use crate::rules::srs::{Spin, Streaks};
use crate::rules::{HEIGHT, Shape};

/// Outweighs all that a line of play can earn.
const TOPPED_OUT: i32 = -1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub field: Field,
    /// The piece that can be placed instead of the next one: the held one, or else the live one.
    pub spare: Shape,
    streaks: Streaks,
    incoming: u8,
    /// Rows that have risen. Their holes are unknown, so they only lift the field.
    risen: u8,
}

impl State {
    /// The state now, and the pieces that follow its spare one.
    pub fn of(position: &Position) -> (State, Vec<Shape>) {
        let (live, incoming) = (position.live.piece().shape, position.incoming.min(HEIGHT as usize) as u8);
        let (field, spare) = (Field::of(&position.board), position.hold.unwrap_or(live));
        let pieces = position.hold.map(|_| live).into_iter().chain(position.queue.clone());
        (State { field, spare, streaks: position.streaks, incoming, risen: 0 }, pieces.collect())
    }

    /// Places `next` or the spare piece, and returns what the lock is worth.
    #[inline]
    pub fn lock(&mut self, landing: GridLanding, next: Shape, weights: &Weights) -> i32 {
        if landing.shape != next {
            self.spare = next;
        }
        let locked_out = landing.y + self.risen >= HEIGHT as u8;
        // Only a board from a faulty server has full rows to begin with.
        let rows = self.field.place(landing).min(4);
        let mut reward = match (rows, landing.spin) {
            (0, _) => 0,
            (_, None) => weights.clears[rows - 1],
            (_, Some(Spin::Mini)) => weights.mini_clear,
            (_, Some(Spin::Full)) => weights.spin_clears[rows.min(3) - 1],
        };
        let perfect = rows > 0 && self.risen == 0 && self.field.heights == [0; 10];
        if let Some(award) = self.streaks.lock(rows, landing.spin, perfect) {
            let attack = award.attack(rows) as u8;
            self.incoming = self.incoming.saturating_sub(attack);
            reward += weights.attack * i32::from(attack) + weights.combo * award.combo.min(10) as i32;
        }
        if landing.shape == Shape::T && (rows == 0 || landing.spin != Some(Spin::Full)) {
            reward += weights.wasted_t;
        }
        if rows == 0 {
            self.risen += std::mem::take(&mut self.incoming);
        }
        let highest = |columns: &[u8]| i32::from(columns.iter().copied().fold(0, u8::max) + self.risen);
        if locked_out || highest(&self.field.heights[3..7]) > HEIGHT.into() {
            reward += TOPPED_OUT;
        }
        reward + weights.risk * (highest(&self.field.heights) - 8).max(0).pow(2) / 16
    }

    #[inline]
    pub fn rating(&self, weights: &Weights) -> i32 {
        let (garbage, holds_t) = (self.risen + self.incoming, self.spare == Shape::T);
        rate(&self.field, garbage, holds_t, weights)
            + weights.garbage * i32::from(garbage)
            + weights.back_to_back * i32::from(self.streaks.last_clear_was_difficult)
            + weights.held_t * i32::from(holds_t)
            + weights.held_i * i32::from(self.spare == Shape::I)
    }
}
