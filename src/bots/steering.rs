//! Follows a plan, key by key, while gravity pulls the piece off it.

use super::route::Route;
use super::{Placement, Plan, Position};
use crate::rules::{Board, Move};

pub struct Steering {
    pub position: Position,
    plan: Option<Plan>,
}

impl Steering {
    pub fn new(position: Position) -> Steering {
        Steering { position, plan: None }
    }

    /// A new piece has entered, after a lock or a hold.
    pub fn see_new_piece(&mut self, position: Position) {
        let held_as_planned = |plan: &Plan| plan.hold && !position.can_hold;
        let plan = self.plan.take().filter(held_as_planned).map(|plan| Plan { hold: false, ..plan });
        self.position = position;
        self.follow(plan);
    }

    /// A row has risen under the piece, so the plan was for another board.
    pub fn see_rise(&mut self, board: Board, garbage: u8) {
        (self.position.board, self.position.garbage, self.plan) = (board, garbage, None);
    }

    pub fn see_move(&mut self, live: Placement) {
        self.position.live = live;
        let plan = self.plan.take();
        self.follow(plan);
    }

    /// The piece may have moved since the plan was made. Its landing stands for as long as keys can still reach it.
    pub fn follow(&mut self, plan: Option<Plan>) {
        let Position { ref board, live, .. } = self.position;
        self.plan = plan.and_then(|plan| {
            if plan.hold {
                return Some(plan);
            }
            let landing = plan.landing();
            let route = plan.route.rest_from(board, live).or_else(|| Route::to(board, live, landing))?;
            Some(Plan { hold: false, route })
        });
    }

    /// The keys that are left, up to the `drop`. There are none while it needs a plan.
    pub fn keys(&self) -> impl Iterator<Item = Move> {
        self.plan.iter().flat_map(|plan| plan.hold.then_some(Move::Hold).into_iter().chain(plan.route.keys()))
    }
}
