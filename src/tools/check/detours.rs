//! What the players steer round, since the server is known to get it wrong.

use super::case::Case;
use super::coverage::Coverage;
use super::difference::Symptom;
use super::findings::Findings;
use super::rule::Rule;
use super::step::{Cause, Pose, Step, pose};
use crate::rules::classic::moved;
use crate::rules::{Board, HEIGHT, Move, Piece, Row, WIDTH};

const MANY_PRESSES: usize = 12;

#[derive(Default)]
pub struct Detours {
    presses: Vec<Press>,
    misshapen: Vec<Pose>,
    /// Causes that do not lock a piece as they should.
    locks: Vec<Cause>,
    /// Cases of a lock that were tried and never came out right.
    failed: Vec<Case>,
    /// `down` gets more than one fall.
    doubled: bool,
    /// So many blocked keys have gone wrong that all are avoided.
    never_blocked: bool,
}

/// What a press has in common with others that would go wrong in the same way.
#[derive(PartialEq)]
struct Press {
    pose: Pose,
    key: Move,
    blocked: bool,
    near_stack: bool,
    /// On an empty board: how far the piece would go, and whether it would then touch a wall.
    unhindered: Option<(i8, i8, bool)>,
}

impl Press {
    fn of(board: &Board, piece: Piece, key: Move) -> Press {
        let at_wall = |piece: Piece| piece.cells().iter().any(|&(x, _)| x == 0 || x == WIDTH - 1);
        Press {
            pose: pose(piece),
            key,
            blocked: moved(board, piece, key).is_none(),
            near_stack: piece.y == HEIGHT - 1 || board.row(piece.y) != Row::EMPTY,
            unhindered: moved(&Board::default(), piece, key).map(|to| (to.x - piece.x, to.y - piece.y, at_wall(to))),
        }
    }
}

impl Detours {
    pub fn new(findings: &Findings, coverage: &Coverage) -> Detours {
        let mut presses = Vec::new();
        for (_, step) in findings.obstacles().filter(|(_, step)| !step.locks()) {
            let Cause::Key(key) = step.cause else { continue };
            let press = Press::of(&step.before.board, step.before.live.piece, key);
            if !presses.contains(&press) {
                presses.push(press);
            }
        }
        Detours {
            never_blocked: presses.iter().filter(|press| press.blocked).count() >= MANY_PRESSES,
            presses,
            misshapen: findings.misshapen(coverage),
            locks: Cause::LOCKING.into_iter().filter(|&cause| findings.cannot_lock(cause, coverage)).collect(),
            failed: coverage.failed().iter().filter(|case| !matches!(case, Case::Probe(_))).copied().collect(),
            doubled: findings.any(Rule::Fall, Symptom::Several),
        }
    }

    pub fn on(&self, board: &Board) -> impl Fn(Piece, Move) -> bool {
        move |piece, key| self.avoids(board, piece, key)
    }

    pub fn avoids(&self, board: &Board, piece: Piece, key: Move) -> bool {
        if self.never_blocked && moved(board, piece, key).is_none() {
            return true;
        }
        let deforms = |to: Piece| pose(to) != pose(piece) && self.misshapen.contains(&pose(to));
        !self.misshapen.is_empty() && moved(&Board::default(), piece, key).is_some_and(deforms)
            || self.presses.iter().any(|press| press.key == key && press.pose == pose(piece))
                && self.presses.contains(&Press::of(board, piece, key))
    }

    /// Whether the key goes wrong with any piece at all.
    pub fn distrusts(&self, key: Move) -> bool {
        self.locks.contains(&Cause::Key(key))
            || self.presses.iter().any(|press| press.key == key && !press.blocked)
            || self.doubled && key == Move::Down
            || !self.misshapen.is_empty() && matches!(key, Move::Turn(_))
    }

    /// Whether `cause` should not be the one to lock the piece where `drop` does.
    pub fn avoids_lock_by(&self, cause: Cause, drop: &Step) -> bool {
        self.locks.contains(&cause) || !drop.cleared.is_empty() && self.failed.contains(&Case::ClearBy(cause))
    }

    pub fn avoids_place(&self, drop: &Step) -> bool {
        let of_place = |case: &&Case| !matches!(case, Case::LockBy(_) | Case::ClearBy(_));
        self.misshapen.contains(&pose(drop.before.live.piece))
            || self.failed.iter().filter(of_place).any(|case| case.is_shown_by(drop))
    }
}
