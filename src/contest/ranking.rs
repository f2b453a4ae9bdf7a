//! Which leaderboard a solo game goes on, if any.

use crate::engine::{Pieces, Rules, Setup};
use crate::rules::{Board, Millis};

/// Faster than any person has played.
const MAX_PIECES_A_SECOND: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Classic,
    Marathon,
    Sprint40,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Division {
    Players,
    Scripts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaderboard(pub Contest, pub Division);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    Match,
    /// The player chose the pieces, the board, the gravity or the level.
    Arranged,
    OtherGoal,
    Paused,
    Unfinished,
    Behind,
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
        if wanted.pieces.is_some() || wanted.board != Board::default() || !wanted.gravity {
            return Err(Unranked::Arranged);
        }
        match wanted.rules {
            Rules::Classic => Ok(Contest::Classic),
            Rules::Srs { level: 1, hold: None, goal: None } => Ok(Contest::Marathon),
            Rules::Srs { level: 1, hold: None, goal: Some(40) } => Ok(Contest::Sprint40),
            Rules::Srs { level: 1, hold: None, .. } => Err(Unranked::OtherGoal),
            Rules::Srs { .. } => Err(Unranked::Arranged),
        }
    }

    pub fn judge(self, Conduct { timing, paused, finished, pieces, ms }: Conduct) -> Result<Leaderboard, Unranked> {
        match timing {
            _ if self == Contest::Sprint40 && !finished => Err(Unranked::Unfinished),
            _ if self == Contest::Sprint40 && paused => Err(Unranked::Paused),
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
    fn twelve_pieces_a_second_is_still_a_player() {
        let division = |pieces| {
            let conduct = Conduct { timing: Timing::Kept, paused: true, finished: false, pieces, ms: 10_000 };
            Contest::Marathon.judge(conduct).unwrap().1
        };
        assert_eq!([division(120), division(121)], [Division::Players, Division::Scripts]);
    }
}
