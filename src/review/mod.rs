//! Judges each piece of a recorded game with the expert's search, and says why the game was lost.
//!
//! The same file gives the same review everywhere: the budget is fixed, and the search counts in integers.

mod cause;
mod fault;
mod grade;
mod judge;
mod lookahead;
mod openers;
mod outcome;
mod scale;
mod sight;
mod summary;
#[cfg(test)]
mod tests;
mod turns;
mod values;
mod verdict;

use crate::protocol::replay::RecordedGame;
use crate::rules::Ending;
pub use cause::Cause;
use cause::Evidence;
pub use grade::{Grade, Loss};
pub use judge::{Judgement, advise, judge};
pub use sight::{Aim, Sight, entry};
use summary::Accuracy;
pub use summary::{Grades, Summary};
pub use turns::Turns;
pub use verdict::Verdict;

const WORST_KEPT: usize = 5;

/// A review in progress. Its size does not grow with the game, which each call is given again.
pub struct Review {
    turns: Turns,
    accuracy: Accuracy,
    grades: Grades,
    evidence: Evidence,
    /// Mistakes and blunders, the worst first.
    pub worst: Vec<(Verdict, Sight)>,
}

impl Review {
    pub fn start(game: &RecordedGame) -> Review {
        Review {
            turns: Turns::start(game),
            accuracy: Accuracy::default(),
            grades: Grades::default(),
            evidence: Evidence::default(),
            worst: Vec::new(),
        }
    }

    /// Judges one more piece.
    pub fn next(&mut self, game: &RecordedGame) -> Option<(Verdict, Sight)> {
        let turn = self.turns.next(game)?;
        let judgement = judge(&turn.sight, turn.played);
        let Judgement { loss, grade, hope, .. } = judgement;
        let verdict = Verdict { piece: self.turns.playback.engine.locks(), t: turn.figures.t, judgement };
        self.accuracy.add(loss.share(), hope);
        self.grades.add(grade);
        self.evidence.add(&turn, &verdict);
        if grade >= Grade::Mistake {
            let rank = self.worst.partition_point(|(other, _)| other.judgement.loss >= loss);
            self.worst.insert(rank, (verdict.clone(), turn.sight.clone()));
            self.worst.truncate(WORST_KEPT);
        }
        Some((verdict, turn.sight))
    }

    /// Of the pieces so far.
    pub fn summary(&self, game: &RecordedGame) -> Summary {
        let has_lost = self.turns.playback.engine.ending() == Some(Ending::ToppedOut) && !game.won_round;
        let defeat = has_lost.then(|| self.evidence.defeat(&self.turns));
        Summary {
            accuracy: self.accuracy.percent(),
            cause: defeat.as_ref().map(|defeat| defeat.cause),
            decided: defeat.as_ref().map(|defeat| defeat.decided),
            why: defeat.map(|defeat| defeat.why),
            grades: self.grades,
            worst: self.worst.iter().map(|(verdict, _)| verdict.piece).collect(),
        }
    }
}
