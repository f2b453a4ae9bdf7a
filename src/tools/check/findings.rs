//! The differences that a run has gone on after.

use super::case::Case;
use super::coverage::Coverage;
use super::difference::{Difference, Symptom};
use super::rule::Rule;
use super::step::{Cause, Pose, Step, pose};

/// Where more orientations than this lock wrongly, the lock is at fault, and not their cells.
const MOST_MISSHAPEN: usize = 9;
/// A fault that blurs the messages puts the blame in one wrong place less often than this.
pub const MANY: usize = 10;

#[derive(Default)]
pub struct Findings {
    pub all: Vec<Difference>,
    /// Silences during which no other game was served either. A busy machine looks the same, so they are forgotten
    /// as soon as a key is answered or a tick comes.
    pub stalls: Vec<Difference>,
    /// What is known is being played again, for a shorter game.
    pub repeating: bool,
}

impl Findings {
    pub fn any(&self, kind: Rule, symptom: Symptom) -> bool {
        self.all.iter().any(|found| found.is(kind, symptom))
    }

    /// How many differences have the same kind and symptom.
    pub fn count_like(&self, found: &Difference) -> usize {
        self.all.iter().filter(|other| other.is(found.kind, found.symptom)).count()
    }

    /// Whether the server adds or loses messages, so that now and then one passes for the reply to another key.
    pub fn is_blurred(&self) -> bool {
        self.all.iter().any(|found| match found.symptom {
            Symptom::Several | Symptom::EachRow | Symptom::Together => true,
            Symptom::Echo => self.count_like(found) >= MANY,
            _ => false,
        })
    }

    /// Whether the same was seen with this key, shape and orientation.
    pub fn knows(&self, kind: Rule, symptom: Symptom, step: &Step) -> bool {
        let key = |step: &Step| (step.cause, pose(step.before.live.piece), step.after.view().live.piece.shape);
        let wanted = key(step);
        let same = |found: &Difference| found.is(kind, symptom) && found.step.as_ref().map(key) == Some(wanted);
        !self.repeating && self.all.iter().any(same)
    }

    /// Those that ended a game, at a key or tick that is no guess.
    pub fn obstacles(&self) -> impl Iterator<Item = (&Difference, &Step)> {
        let certain = self.all.iter().filter(|found| !found.passed && found.is_certain());
        certain.filter_map(|found| Some((found, found.step.as_ref()?)))
    }

    /// Whether this cause, whatever the piece, cannot be relied on to lock it.
    pub fn cannot_lock(&self, cause: Cause, coverage: &Coverage) -> bool {
        coverage.has_failed(Case::LockBy(cause))
            || self.obstacles().any(|(found, step)| found.is(Rule::Lock, Symptom::Missed) && step.cause == cause)
    }

    /// The orientations that the server seems to give other cells. All that such a piece does may then differ.
    pub fn misshapen(&self, coverage: &Coverage) -> Vec<Pose> {
        let mut poses = Vec::new();
        for (found, step) in self.obstacles() {
            let pose = pose(step.before.live.piece);
            let never_right = !coverage.was_right(Case::Cells(pose.0, pose.1));
            if found.is(Rule::Lock, Symptom::Wrong) && never_right && !poses.contains(&pose) {
                poses.push(pose);
            }
        }
        if poses.len() > MOST_MISSHAPEN { Vec::new() } else { poses }
    }
}
