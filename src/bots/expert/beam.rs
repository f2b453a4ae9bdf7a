//! The best lines of play, made longer one piece at a time.

use arrayvec::ArrayVec;

use super::field::ROWS;
use super::form::GridLanding;
use super::inputs::Waits;
use super::landings::each_landing;
use super::slots::best_slot;
use super::state::State;
use crate::bots::Landing;
use crate::rules::Shape;

/// Outweighs all that a line of play can earn.
const TOPPED_OUT: i32 = -1_000_000;

/// What a search plays for.
pub trait Values {
    /// What a lock earns that has led to `after`. `sent` is in rows.
    fn reward(&self, before: &State, landing: GridLanding, after: &State, sent: u8) -> i32;
    /// How good a state is to go on from.
    fn rate(&self, state: &State, waits: Waits) -> i32;
}

/// A line of play.
#[derive(Clone)]
pub struct Line {
    /// For the live piece and five previews.
    pub landings: ArrayVec<GridLanding, 6>,
    pub end: State,
    /// What its locks have earned.
    pub reward: i32,
    /// Of its end.
    pub rating: i32,
    /// Rows may arrive and cut the line short, so an eighth of its worth at each earlier lock counts too.
    pub on_the_way: i32,
}

impl Line {
    pub fn at(state: State) -> Line {
        Line { landings: ArrayVec::new(), end: state, reward: 0, rating: 0, on_the_way: 0 }
    }

    pub fn score(&self) -> i32 {
        self.reward + self.rating + self.on_the_way
    }

    /// The same line, if the next piece finds no room after it.
    pub fn topped_out(self) -> Line {
        Line { reward: self.reward + TOPPED_OUT, ..self }
    }

    pub fn tops_out(&self) -> bool {
        self.reward < TOPPED_OUT / 2
    }
}

/// Collects the best lines that are one piece longer than those offered.
pub struct Beam<'a, V> {
    values: &'a V,
    width: usize,
    next: Shape,
    waits: Waits,
    /// The best first.
    pub lines: Vec<Line>,
}

impl<'a, V: Values> Beam<'a, V> {
    /// For lines that have taken the first `taken` of `pieces`.
    pub fn new(values: &'a V, width: usize, pieces: &[Shape], taken: usize) -> Beam<'a, V> {
        let (next, waits) = (pieces[taken], Waits::after(pieces, taken + 1));
        Beam { values, width, next, waits, lines: Vec::with_capacity(width) }
    }

    /// Keeps the best of these landings, which come from a search of the very board.
    pub fn offer_all(&mut self, line: &Line, landings: &[Landing]) {
        for landing in landings.iter().copied().filter_map(GridLanding::of).filter(|landing| landing.y < ROWS) {
            self.offer(line, landing);
        }
    }

    /// Most landings cover an empty cell, and few of those are good. So only the best eighth of the lines try them all.
    pub fn extend(mut self, lines: &[Line]) -> Vec<Line> {
        let next = self.next;
        for (rank, line) in lines.iter().enumerate() {
            let tries_all = rank <= self.width / 8;
            for shape in [next].into_iter().chain(Some(line.end.spare).filter(|&spare| spare != next)) {
                each_landing(&line.end.field, shape, |landing| {
                    if tries_all || is_tidy(line, landing) {
                        self.offer(line, landing);
                    }
                });
            }
        }
        self.lines
    }

    /// Keeps the longer line, if it is among the best.
    fn offer(&mut self, line: &Line, landing: GridLanding) {
        let mut end = line.end;
        let sent = end.lock(landing, self.next);
        let reward = line.reward + sent.map_or(TOPPED_OUT, |sent| self.values.reward(&line.end, landing, &end, sent));
        let rating = self.values.rate(&end, self.waits);
        let on_the_way = line.on_the_way + (line.reward + line.rating) / 8;
        let score = reward + rating + on_the_way;
        if self.lines.len() == self.width && self.lines.last().is_none_or(|worst| worst.score() >= score) {
            return;
        }
        // Another order of the same pieces often gives the same state, and only the better order stays.
        match self.lines.iter().position(|other| other.rating == rating && other.end == end) {
            Some(twin) if self.lines[twin].score() >= score => return,
            Some(twin) => drop(self.lines.remove(twin)),
            None => self.lines.truncate(self.width - 1),
        }
        let mut landings = line.landings.clone();
        landings.push(landing);
        let rank = self.lines.partition_point(|other| other.score() >= score);
        self.lines.insert(rank, Line { landings, end, reward, rating, on_the_way });
    }
}

/// Whether the landing covers no empty cell, unless it clears rows or roofs a slot.
#[inline]
fn is_tidy(line: &Line, landing: GridLanding) -> bool {
    let mut field = line.end.field;
    let covered = field.covered_by(landing);
    covered == 0
        || field.place(landing) > 0
        || covered == 1 && best_slot(&field).is_some_and(|slot| slot.has_roof && slot.rows > 0)
}
