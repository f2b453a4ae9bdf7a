//! The contests, each of which has a leaderboard. A new one is a row here, and `make wasm` then gives it to the page.

use std::str::FromStr;

use serde::Serialize;

use crate::engine::{Goal, Pieces, Setup};
use crate::rules::{Millis, Ruleset};

#[rustfmt::skip]
pub const CONTESTS: &[Contest] = &[
    Contest { name: "classic",    title: "Classic",        rules: Ruleset::Classic, goal: Goal::Endless,      figure: Figure::Score, best: Best::Most },
    Contest { name: "marathon",   title: "Marathon",       rules: Ruleset::Srs,     goal: Goal::Endless,      figure: Figure::Score, best: Best::Most },
    Contest { name: "sprint-40",  title: "40-line Sprint", rules: Ruleset::Srs,     goal: Goal::Rows(40),     figure: Figure::Time,  best: Best::Least },
    Contest { name: "cheese-18",  title: "Cheese 18",      rules: Ruleset::Srs,     goal: Goal::Cheese(18),   figure: Figure::Time,  best: Best::Least },
    Contest { name: "cheese-100", title: "Cheese 100",     rules: Ruleset::Srs,     goal: Goal::Cheese(100),  figure: Figure::Time,  best: Best::Least },
    Contest { name: "ultra",      title: "Ultra",          rules: Ruleset::Srs,     goal: Goal::Seconds(120), figure: Figure::Score, best: Best::Most },
    Contest { name: "survival",   title: "Survival",       rules: Ruleset::Srs,     goal: Goal::Rise(1000),   figure: Figure::Time,  best: Best::Most },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest {
    /// In addresses, in the database and in the page's saved bests, so it may never change.
    pub name: &'static str,
    pub title: &'static str,
    pub rules: Ruleset,
    pub goal: Goal,
    pub figure: Figure,
    pub best: Best,
}

/// What is ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    Score,
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Best {
    Most,
    Least,
}

impl Contest {
    pub fn setup(self) -> Setup<Option<Pieces>> {
        Setup { goal: self.goal, ..Setup::new(self.rules, None) }
    }

    /// The greater merit is the better game.
    pub fn merit(self, score: u64, ms: Millis) -> i64 {
        let figure = match self.figure {
            Figure::Score => score as i64,
            Figure::Time => ms as i64,
        };
        match self.best {
            Best::Most => figure,
            Best::Least => -figure,
        }
    }

    /// Whether only a game that has reached its goal counts.
    pub fn needs_finish(self) -> bool {
        match self.goal {
            Goal::Endless | Goal::Seconds(_) | Goal::Rise(_) => false,
            Goal::Rows(_) | Goal::Cheese(_) => true,
        }
    }

    /// Against the clock, a pause is time to think for free.
    pub fn allows_pause(self) -> bool {
        self.goal == Goal::Endless && self.figure == Figure::Score
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the modes are {}", in_words(CONTESTS.iter().map(|contest| contest.name.into()).collect(), "and"))]
pub struct UnknownContest;

impl FromStr for Contest {
    type Err = UnknownContest;

    fn from_str(name: &str) -> Result<Contest, UnknownContest> {
        CONTESTS.iter().find(|contest| contest.name.eq_ignore_ascii_case(name.trim())).copied().ok_or(UnknownContest)
    }
}

/// Such as `a, b and c`.
pub(super) fn in_words(mut items: Vec<String>, conjunction: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_has_a_name_and_a_sound_setup_of_its_own() {
        for &contest in CONTESTS {
            assert_eq!(contest.setup().check(), Ok(()));
            assert_eq!(Contest::of(&contest.setup()), Ok(contest));
            assert_eq!(contest.name.parse::<Contest>().unwrap(), contest);
            assert!(!contest.name.contains(|letter| !matches!(letter, 'a'..='z' | '0'..='9' | '-')));
        }
    }
}
