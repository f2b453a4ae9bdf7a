//! Which cases a run has yet to reach.

use serde::Serialize;

use super::case::Case;
use super::probe::{Probe, Situation};
use super::search::{Depth, reachable};
use super::step::{Cause, STEERING, Step};
use super::timing::Trial;
use crate::rules::classic::{moved, spawn};
use crate::rules::{Board, Move, Shape};

pub struct Coverage {
    all: Vec<Case>,
    missing: Vec<Case>,
    /// Reached, but never right, and no longer sought.
    failed: Vec<Case>,
}

#[derive(Serialize)]
pub struct Group {
    pub name: &'static str,
    pub reached: usize,
    pub total: usize,
    pub missing: Vec<String>,
}

impl Coverage {
    pub fn new() -> Coverage {
        let mut all: Vec<Case> = Shape::ALL.into_iter().flat_map(probes).collect();
        for shape in Shape::ALL {
            all.extend((0..shape.orientations().len() as u8).map(|orientation| Case::Cells(shape, orientation)));
        }
        all.extend(Cause::LOCKING.map(Case::LockBy));
        all.extend([0b1, 0b11, 0b111, 0b1111, 0b101, 0b1001, 0b1011, 0b1101].map(Case::Clear));
        all.extend(Cause::LOCKING.map(Case::ClearBy));
        all.extend([Case::ClearWithTopRowFilled, Case::SavedByClear, Case::TopRowFilled]);
        all.extend(Shape::ALL.map(Case::NoRoomToFall));
        all.extend(Shape::ALL.map(Case::GameOverWith));
        all.push(Case::GameOverAboveGap);
        all.extend(Cause::LOCKING.map(Case::SilenceAfter));
        all.push(Case::TwoGames);
        all.extend(Trial::ALL.map(Case::Beat));
        Coverage { missing: all.clone(), all, failed: Vec::new() }
    }

    /// Adds the cases that count only towards points.
    pub fn add_basics(&mut self) {
        let mut basics = Vec::from(STEERING.map(Case::Ignores));
        basics.extend(STEERING.map(Cause::Key).into_iter().chain(Cause::LOCKING).map(Case::OneMessage));
        basics.extend([Cause::Key(Move::Down), Cause::Tick].map(Case::Falls));
        basics.extend([Case::StartWith, Case::Distance, Case::Spawn].into_iter().flat_map(|case| Shape::ALL.map(case)));
        self.all.extend(&basics);
        self.missing.extend(basics);
    }

    pub fn all(&self) -> &[Case] {
        &self.all
    }

    pub fn failed(&self) -> &[Case] {
        &self.failed
    }

    pub fn has_failed(&self, case: Case) -> bool {
        self.failed.contains(&case)
    }

    pub fn was_right(&self, case: Case) -> bool {
        !self.missing.contains(&case) && !self.has_failed(case)
    }

    pub fn give_up(&mut self, hopeless: impl Fn(Case) -> bool) {
        self.failed.extend(self.missing.extract_if(.., |case| hopeless(*case)));
    }

    pub fn missing(&self) -> &[Case] {
        &self.missing
    }

    /// Whether a case of locks is still sought. Cells come about at once, unless a fault keeps their orientation out of reach.
    pub fn lacks_rare_cases(&self) -> bool {
        self.missing()
            .iter()
            .any(|case| !matches!(case, Case::Probe(_) | Case::Cells(..) | Case::Beat(_) | Case::TwoGames))
    }

    pub fn total(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, reached: Case) {
        self.missing.retain(|&case| case != reached);
        self.failed.retain(|&case| case != reached);
    }

    /// Gives whether it mends a case that had failed.
    pub fn add_step(&mut self, step: &Step) -> bool {
        self.missing.retain(|case| !case.is_shown_by(step));
        self.failed.extract_if(.., |case| case.is_shown_by(step)).count() > 0
    }

    pub fn groups(&self) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for name in self.all.iter().map(|case| case.group()) {
            if groups.iter().all(|group| group.name != name) {
                let within = |case: &&Case| case.group() == name;
                let total = self.all.iter().filter(within).count();
                let missing: Vec<String> = self.missing.iter().filter(within).map(Case::to_string).collect();
                groups.push(Group { name, reached: total - missing.len(), total, missing });
            }
        }
        groups
    }
}

/// Only those that can happen: a flat I never touches the top, and nothing blocks the turn of an O.
pub fn probes(shape: Shape) -> Vec<Case> {
    use Situation::*;
    let board = Board::default();
    let places: Vec<_> = reachable(&board, spawn(shape), Depth::Level, |_, _| false).map(|(piece, _)| piece).collect();
    let mut probes = Vec::new();
    for situation in [LeftWall, RightWall, NearLeftWall, NearRightWall, Top, Floor, Stack, WallAndStack, Overhang] {
        for orientation in 0..shape.orientations().len() as u8 {
            let pieces = || places.iter().filter(|piece| piece.orientation == orientation);
            for key in STEERING {
                let turns = matches!(key, Move::Turn(_));
                let possible = match situation {
                    LeftWall | RightWall | Floor => true,
                    NearLeftWall | NearRightWall => turns,
                    Top => pieces().any(|piece| piece.top() == 0),
                    Stack => !turns || shape.orientations().len() > 1,
                    WallAndStack => turns && pieces().any(|&at| moved(&board, at, key).is_some_and(|to| to.x != at.x)),
                    Overhang => !turns,
                };
                probes.extend(possible.then_some(Case::Probe(Probe { shape, orientation, key, situation })));
            }
        }
    }
    probes
}
