//! What all players of a match have in common.

use serde::{Serialize, Serializer};

use super::{BotSpeed, MatchTerms, Pace, Pieces, Setup};
use crate::rules::Ruleset;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Terms {
    #[serde(rename = "rules")]
    pub ruleset: Ruleset,
    /// `None` takes the opponent's, and is plain if nobody names any.
    #[serde(rename = "terms", serialize_with = "as_played")]
    pub kind: Option<MatchTerms>,
    /// `None` is a fresh one for each match.
    pub seed: Option<u64>,
    pub pace: Option<Pace>,
    pub pps: Option<BotSpeed>,
    /// A tournament's match on the clock of turns, which has no gravity.
    #[serde(skip)]
    pub by_turns: bool,
}

impl Terms {
    /// Whether a built-in bot may play at another speed than its level's.
    pub fn alters_bots(self) -> bool {
        self.pace.is_some() || self.pps.is_some()
    }

    pub fn is_league(self) -> bool {
        self.kind == Some(MatchTerms::League)
    }

    /// The setup of each player's game.
    pub fn setup(self, fresh_seed: u64) -> Setup {
        let pieces = Pieces::Seed(self.seed.unwrap_or(fresh_seed));
        Setup { gravity: !self.by_turns, terms: self.kind.unwrap_or_default(), ..Setup::new(self.ruleset, pieces) }
    }
}

fn as_played<S: Serializer>(kind: &Option<MatchTerms>, serializer: S) -> Result<S::Ok, S::Error> {
    kind.unwrap_or_default().serialize(serializer)
}
