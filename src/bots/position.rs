//! What a bot knows when it chooses, and what it chooses.

use arrayvec::ArrayVec;

use super::route::Route;
use super::search::Search;
use super::stack::Stack;
use super::{Landing, Placement};
use crate::rules::srs::{MAX_RISE, Pose, Spin, Streaks};
use crate::rules::{Board, Piece, Shape, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub board: Board,
    pub live: Placement,
    /// The previews: one under classic rules.
    pub queue: ArrayVec<Shape, 5>,
    pub hold: Option<Shape>,
    pub can_hold: bool,
    pub streaks: Streaks,
    /// How many rows wait to rise.
    pub incoming: usize,
    /// `None` under plain terms, where all of them rise at the next lock that clears nothing.
    pub league: Option<LeagueRows>,
    /// How many rows at the bottom are garbage.
    pub garbage: u8,
    /// Whether clearing those is the whole aim, as in cheese and survival.
    pub is_digging: bool,
}

/// What holds back the waiting rows under league terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeagueRows {
    /// How many of them have arrived too late to rise when the live piece locks.
    pub delayed: u8,
}

impl LeagueRows {
    /// How many of `incoming` rise at a lock that clears nothing.
    pub fn rising(self, incoming: usize) -> usize {
        incoming.saturating_sub(self.delayed.into()).min(MAX_RISE.into())
    }
}

pub struct Plan {
    /// Whether to press `hold` first. The route is then the spare piece's.
    pub(super) hold: bool,
    pub(super) route: Route,
}

impl Plan {
    pub fn landing(&self) -> Landing {
        self.route.target()
    }
}

impl Position {
    /// For a game that is played without its messages.
    pub fn of(view: &View, streaks: Streaks, incoming: usize) -> Position {
        Position {
            board: view.board,
            live: Placement::of(view.live.piece, view.live.facing),
            queue: view.modern.map_or([view.next].into_iter().collect(), |modern| modern.queue.into()),
            hold: view.modern.and_then(|modern| modern.hold),
            can_hold: view.modern.is_some_and(|modern| modern.can_hold),
            streaks,
            incoming,
            league: None,
            garbage: view.modern.map_or(0, |modern| modern.garbage),
            is_digging: view.modern.is_some_and(|modern| modern.remaining.is_some()),
        }
    }

    /// The piece that `hold` would bring, if that works and changes anything.
    pub fn spare(&self) -> Option<Placement> {
        let shape = self.hold.or(self.queue.first().copied()).filter(|_| self.can_hold)?;
        Pose::enter(shape, &self.board).ok().map(Placement::Srs).filter(|&spare| spare != self.live)
    }

    /// `None` if no keys lead to that landing. Its shape says whether to hold.
    pub fn plan(&self, landing: Landing) -> Option<Plan> {
        let from = |start: Placement, hold| {
            let start = Some(start).filter(|start| start.piece().shape == landing.piece.shape)?;
            Some(Plan { hold, route: Route::to(&self.board, start, landing)? })
        };
        from(self.live, false).or_else(|| from(self.spare()?, true))
    }

    /// All that keys can reach, with or without `hold`.
    pub fn landings(&self) -> Vec<Landing> {
        let (stack, mut landings) = (Stack::of(&self.board), Vec::new());
        for start in [self.live].into_iter().chain(self.spare()) {
            let search = Search::new(&stack, start);
            for piece in search.landings() {
                let all = Landing::SPINS.map(|spin| Landing { piece, spin });
                if matches!(start, Placement::Srs(_)) && may_spin(&self.board, piece) {
                    landings.extend(all.into_iter().filter(|&to| Route::find(&self.board, &search, to).is_some()));
                } else {
                    landings.push(all[0]);
                }
            }
        }
        landings
    }
}

fn may_spin(board: &Board, piece: Piece) -> bool {
    Pose::covering(piece).is_some_and(|pose| Spin::of(pose, 0, |x, y| board.is_free(x, y)).is_some())
}
