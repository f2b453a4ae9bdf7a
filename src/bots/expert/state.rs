//! A node of the search: the game after some landings.

use super::field::{Field, ROWS};
use super::form::GridLanding;
use crate::bots::{LeagueRows, Position};
use crate::rules::srs::Streaks;
use crate::rules::{HEIGHT, Shape};

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub field: Field,
    /// The piece that can be placed instead of the next one: the held one, or else the live one.
    pub spare: Shape,
    pub streaks: Streaks,
    pub incoming: u8,
    pub league: Option<LeagueRows>,
    /// Rows that have risen. Their holes are unknown, so they only lift the field.
    pub risen: u8,
    /// Whether rows have arrived in this game, so that more are likely.
    pub was_attacked: bool,
    /// How many rows at the bottom of the field are garbage.
    pub garbage: u8,
    /// The rows that would finish the game, if the search is to know of them.
    pub goal: Option<RowsLeft>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowsLeft {
    Any(u16),
    Garbage(u16),
}

impl State {
    /// The state now, and the pieces that follow its spare one.
    pub fn of(position: &Position, was_attacked: bool) -> (State, Vec<Shape>) {
        let (live, incoming) = (position.live.piece().shape, position.incoming.min(HEIGHT as usize) as u8);
        let (field, spare) = (Field::of(&position.board), position.hold.unwrap_or(live));
        let pieces = position.hold.map(|_| live).into_iter().chain(position.queue.clone());
        let Position { streaks, league, .. } = *position;
        let garbage = position.garbage.min(ROWS);
        (
            State { field, spare, streaks, incoming, league, risen: 0, was_attacked, garbage, goal: None },
            pieces.collect(),
        )
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.goal, Some(RowsLeft::Any(0) | RowsLeft::Garbage(0)))
    }

    /// Places `next` or the spare piece. Returns the rows that it sends, or `None` if it tops out.
    #[inline]
    pub fn lock(&mut self, landing: GridLanding, next: Shape) -> Option<u8> {
        if landing.shape != next {
            self.spare = next;
        }
        let locked_out = landing.y + self.risen >= HEIGHT as u8;
        let cleared = self.field.place(landing);
        // Only a board from a faulty server has full rows to begin with.
        let rows = if cleared == 0 { 0 } else { self.count(cleared).min(4) };
        let perfect = rows > 0 && self.risen == 0 && self.field.heights == [0; 10];
        let attack = self.streaks.lock(rows, landing.spin, perfect).map_or(0, |award| award.attack(rows) as u8);
        let cancelled = attack.min(self.incoming);
        self.incoming -= cancelled;
        if rows == 0 {
            let rising = self.league.map_or(self.incoming, |league| league.rising(self.incoming.into()) as u8);
            self.incoming -= rising;
            self.risen += rising;
        }
        if let Some(league) = &mut self.league {
            league.delayed = 0;
        }
        let blocks_entry = self.field.heights[3..7].iter().copied().fold(0, u8::max) + self.risen > HEIGHT as u8;
        (!locked_out && !blocks_entry || self.is_finished()).then_some(attack - cancelled)
    }

    /// Takes a set of cleared rows off the garbage and the goal, and says how many they are.
    fn count(&mut self, cleared: u32) -> usize {
        let rows = cleared.count_ones() as u16;
        let dug = (cleared & ((1 << self.garbage) - 1)).count_ones() as u8;
        self.garbage -= dug;
        match &mut self.goal {
            Some(RowsLeft::Any(left)) => *left = left.saturating_sub(rows),
            Some(RowsLeft::Garbage(left)) => *left = left.saturating_sub(dug.into()),
            None => {}
        }
        rows.into()
    }
}
