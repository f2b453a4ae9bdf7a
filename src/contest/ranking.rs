//! Which leaderboard a solo game goes on, if any.

use strum::{EnumString, IntoStaticStr};

pub use super::table::Contest;
use super::table::{CONTESTS, in_words};
use crate::engine::{Pieces, Setup};
use crate::rules::Millis;

/// Faster than any person has played.
const MAX_PIECES_A_SECOND: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Division {
    Players,
    Scripts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaderboard(pub Contest, pub Division);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, thiserror::Error)]
#[strum(serialize_all = "kebab-case")]
pub enum Unranked {
    #[error("Matches are not ranked.")]
    Match,
    #[error("A game with chosen pieces, board, gravity or level is not ranked.")]
    Arranged,
    #[error("A game with a goal is ranked only if that is {}.", ranked_goals())]
    OtherGoal,
    #[error("A game against the clock that was paused is not ranked.")]
    Paused,
    #[error("An unfinished race is not ranked.")]
    Unfinished,
    #[error(
        "The connection was down or slow for too long: this game fell too far behind the server's clock to be ranked."
    )]
    Behind,
    #[error("A guest's game is not ranked: somebody owns this name or one like it, and the game did not have the key.")]
    Guest,
    #[error("The player of this seat has been removed.")]
    Forgotten,
}

fn ranked_goals() -> String {
    let goals = CONTESTS.iter().filter_map(|contest| contest.goal.parameter());
    in_words(goals.map(|(name, value)| format!("{name}={value}")).collect(), "or")
}

/// How a game's time was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    ByServer,
    Kept,
    /// A stamp claimed time that had not passed.
    Ahead,
    Behind,
}

/// How a game went.
pub struct Conduct {
    pub timing: Timing,
    pub paused: bool,
    pub finished: bool,
    pub pieces: u64,
    pub ms: Millis,
}

impl Contest {
    pub fn of(wanted: &Setup<Option<Pieces>>) -> Result<Contest, Unranked> {
        if *wanted != (Setup { goal: wanted.goal, ..Setup::new(wanted.ruleset(), None) }) {
            return Err(Unranked::Arranged);
        }
        CONTESTS.iter().find(|contest| contest.setup() == *wanted).copied().ok_or(Unranked::OtherGoal)
    }

    pub fn judge(self, Conduct { timing, paused, finished, pieces, ms }: Conduct) -> Result<Leaderboard, Unranked> {
        match timing {
            _ if self.needs_finish() && !finished => Err(Unranked::Unfinished),
            _ if paused && !self.allows_pause() => Err(Unranked::Paused),
            Timing::Behind => Err(Unranked::Behind),
            Timing::Kept if pieces * 1000 <= ms * MAX_PIECES_A_SECOND => Ok(Leaderboard(self, Division::Players)),
            _ => Ok(Leaderboard(self, Division::Scripts)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_goal_allows_a_pause_and_only_a_race_must_be_finished() {
        let ranked = |name: &str, paused, finished| {
            let conduct = Conduct { timing: Timing::Kept, paused, finished, pieces: 1, ms: 10_000 };
            name.parse::<Contest>().unwrap().judge(conduct).err()
        };
        for (name, unfinished) in [("cheese-18", Some(Unranked::Unfinished)), ("ultra", None), ("survival", None)] {
            let found = [ranked(name, false, true), ranked(name, true, true), ranked(name, false, false)];
            assert_eq!(found, [None, Some(Unranked::Paused), unfinished], "{name}");
        }
        let survival: Contest = "survival".parse().unwrap();
        assert!(survival.merit(0, 2000) > survival.merit(900, 1000));
    }

    #[test]
    fn twelve_pieces_a_second_is_still_a_player() {
        let division = |pieces| {
            let conduct = Conduct { timing: Timing::Kept, paused: true, finished: false, pieces, ms: 10_000 };
            "marathon".parse::<Contest>().unwrap().judge(conduct).unwrap().1
        };
        assert_eq!([division(120), division(121)], [Division::Players, Division::Scripts]);
    }
}
