//! The best lines of play, made longer one piece at a time.

use arrayvec::ArrayVec;

use super::form::GridLanding;
use super::inputs::Waits;
use super::landings::each_landing;
use super::network::{Network, ROW};
use super::slots::best_slot;
use super::state::State;
use crate::rules::Shape;

/// Outweighs all that a line of play can earn.
const TOPPED_OUT: i32 = -1_000_000;

/// A line of play.
#[derive(Clone)]
pub struct Line {
    /// For the live piece and five previews.
    pub landings: ArrayVec<GridLanding, 6>,
    pub end: State,
    /// What its locks have earned.
    pub reward: i32,
    /// The network's, of its end.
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

    pub fn tops_out(&self) -> bool {
        self.reward < TOPPED_OUT / 2
    }
}

/// Collects the best lines that are one piece longer than those offered.
pub struct Beam<'a> {
    network: &'a Network,
    width: usize,
    next: Shape,
    waits: Waits,
    /// The best first.
    pub lines: Vec<Line>,
}

impl<'a> Beam<'a> {
    /// For lines that have taken the first `taken` of `pieces`.
    pub fn new(network: &'a Network, width: usize, pieces: &[Shape], taken: usize) -> Beam<'a> {
        let (next, waits) = (pieces[taken], Waits::after(pieces, taken + 1));
        Beam { network, width, next, waits, lines: Vec::with_capacity(width) }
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
    pub fn offer(&mut self, line: &Line, landing: GridLanding) {
        let mut end = line.end;
        let reward = line.reward + end.lock(landing, self.next).map_or(TOPPED_OUT, |sent| ROW * i32::from(sent));
        let rating = self.network.rate(&end, self.waits);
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
