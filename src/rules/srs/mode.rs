//! What a goal or league terms add to the state of a game.

use serde::{Deserialize, Serialize};

use super::goal::{Cheese, Holes};
use super::league::League;
use super::{Goal, MatchTerms};
use crate::rules::Millis;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    Sprint { rows: u32 },
    Cheese(Cheese),
    Ultra { ends_at: Millis },
    Survival { gap: Millis, rises_at: Millis, holes: Holes },
    League(League),
}

impl Mode {
    /// `None` is a marathon, or a match on plain terms.
    pub fn new(goal: Goal, terms: MatchTerms, hole_seed: u64) -> Option<Mode> {
        let holes = Holes::new(hole_seed);
        match goal {
            Goal::Endless => (terms == MatchTerms::League).then(|| Mode::League(League::default())),
            Goal::Rows(rows) => Some(Mode::Sprint { rows }),
            Goal::Cheese(rows) => Some(Mode::Cheese(Cheese { to_come: rows as u16, holes })),
            Goal::Seconds(seconds) => Some(Mode::Ultra { ends_at: 1000 * Millis::from(seconds) }),
            Goal::Rise(gap) => Some(Mode::Survival { gap: gap.into(), rises_at: gap.into(), holes }),
        }
    }
}
