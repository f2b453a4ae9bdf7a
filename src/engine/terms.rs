//! What all players of a match have in common.

use serde::Serialize;

use super::{Pace, Pieces, Setup};
use crate::rules::Ruleset;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Terms {
    #[serde(rename = "rules")]
    pub ruleset: Ruleset,
    /// `None` is a fresh one for each match.
    pub seed: Option<u64>,
    pub pace: Option<Pace>,
    /// A tournament's match on the clock of turns, which has no gravity.
    #[serde(skip)]
    pub by_turns: bool,
}

impl Terms {
    /// The setup of each player's game.
    pub fn setup(self, fresh_seed: u64) -> Setup {
        Setup { gravity: !self.by_turns, ..Setup::new(self.ruleset, Pieces::Seed(self.seed.unwrap_or(fresh_seed))) }
    }
}
