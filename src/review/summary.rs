//! What the review says of a whole game.

use serde::Serialize;

use super::cause::{Cause, Moment};
use super::grade::Grade;

#[derive(Debug, PartialEq, Serialize)]
pub struct Summary {
    /// `None` if no piece locked.
    pub accuracy: Option<f64>,
    pub cause: Option<Cause>,
    pub why: Option<String>,
    pub decided: Option<Moment>,
    pub grades: Grades,
    /// The numbers of the worst mistakes and blunders, the worst first.
    pub worst: Vec<u64>,
}

/// How many pieces have each grade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Grades {
    pub best: u64,
    pub good: u64,
    pub inaccuracy: u64,
    pub mistake: u64,
    pub blunder: u64,
}

impl Grades {
    pub fn add(&mut self, grade: Grade) {
        *match grade {
            Grade::Best => &mut self.best,
            Grade::Good => &mut self.good,
            Grade::Inaccuracy => &mut self.inaccuracy,
            Grade::Mistake => &mut self.mistake,
            Grade::Blunder => &mut self.blunder,
        } += 1;
    }
}

/// The mean of (1 - loss) to the sixth, by which a mistake keeps at most a quarter. A piece counts as much as there was hope
/// left, so the moves of a lost game neither raise nor lower it.
#[derive(Default)]
pub struct Accuracy {
    kept: f64,
    weight: f64,
}

impl Accuracy {
    pub fn add(&mut self, loss: f64, hope: u16) {
        // Products are exact on every machine, and `powi` need not be.
        let (weight, square) = (f64::from(hope.max(1)), (1.0 - loss) * (1.0 - loss));
        self.kept += weight * square * square * square;
        self.weight += weight;
    }

    /// To one decimal.
    pub fn percent(&self) -> Option<f64> {
        (self.weight > 0.0).then(|| (1000.0 * self.kept / self.weight).round() / 10.0)
    }
}
