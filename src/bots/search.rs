//! Every placement where keys can lock a piece, slides and turns under overhangs included.

use super::Placement;
use super::stack::{COLUMNS, Rows, Stack, each_y, lowered, row};
use crate::rules::srs::Pose;
use crate::rules::{Board, HEIGHT, Move, Piece, Turn, classic};

const TURNS: [Turn; 2] = [Turn::Clockwise, Turn::Counterclockwise];

/// A set of placements: the rows for each facing and x.
type Placements = [[Rows; COLUMNS]; 4];

/// A key, and how it changes a placement.
#[derive(Clone, Copy)]
struct Step {
    key: Move,
    facing: u8,
    right: i8,
    down: i8,
}

/// The placements in one column that one step, and falling after it, were the first to reach.
#[derive(Clone, Copy)]
struct Node {
    x: i8,
    rows: Rows,
    step: Step,
    /// The index of the node where the step began.
    parent: usize,
}

/// A breadth-first search that moves a piece from all the rows of a column at once.
pub struct Search {
    start: Placement,
    /// Where the piece fits.
    room: Placements,
    /// The part of `room` that no node covers.
    unreached: Placements,
    nodes: Vec<Node>,
    /// Each landing, and the index of its node.
    landings: Vec<(Piece, usize)>,
}

impl Search {
    pub fn new(stack: &Stack, start: Placement) -> Search {
        let piece = start.piece();
        let facings = [0, 1, 2, 3].map(|facing| match start {
            Placement::Classic(_) => Piece { orientation: facing % piece.shape.orientations().len() as u8, ..piece },
            Placement::Srs(pose) => Pose { facing, ..pose }.piece(),
        });
        let room = facings.map(|piece| stack.room_for(piece));
        let (nodes, landings) = (Vec::with_capacity(64), Vec::with_capacity(48));
        let mut search = Search { start, room, unreached: room, nodes, landings };
        if (-HEIGHT..HEIGHT).contains(&piece.y) {
            search.reach(0, piece.x, row(piece.y), Step { key: Move::Down, facing: start.facing(), right: 0, down: 0 });
        }
        search.explore(&facings);
        search.find_landings(&facings);
        search
    }

    fn explore(&mut self, facings: &[Piece; 4]) {
        let kicks = match self.start {
            Placement::Classic(_) => None,
            Placement::Srs(pose) => {
                Some([0, 1, 2, 3].map(|facing| TURNS.map(|turn| kicks(Pose { facing, ..pose }, turn))))
            }
        };
        // A turn leaves an O where it is.
        let can_turn = facings[0].shape.orientations().len() > 1;
        let mut index = 0;
        while let Some(&Node { x, rows, step: Step { facing, .. }, .. }) = self.nodes.get(index) {
            match &kicks {
                _ if !can_turn => {}
                Some(kicks) => kicks[usize::from(facing)].iter().for_each(|kicks| self.turn_srs(index, kicks)),
                None => TURNS.into_iter().for_each(|turn| self.turn_classic(index, facings[usize::from(facing)], turn)),
            }
            self.reach(index, x, rows, Step { key: Move::Left, facing, right: -1, down: 0 });
            self.reach(index, x, rows, Step { key: Move::Right, facing, right: 1, down: 0 });
            index += 1;
        }
    }

    /// Each kick is tried only from the rows where all before it have failed.
    fn turn_srs(&mut self, index: usize, kicks: &[Step; 5]) {
        let Node { x, mut rows, .. } = self.nodes[index];
        for &kick in kicks {
            rows &= !self.reach(index, x, rows, kick);
            if rows == 0 {
                break;
            }
        }
    }

    /// A classic turn depends on the edges of the board but not on its cells, so an empty board shows where it leads.
    fn turn_classic(&mut self, index: usize, piece: Piece, turn: Turn) {
        let (Node { x, rows, .. }, key) = (self.nodes[index], Move::Turn(turn));
        for y in each_y(rows) {
            let Some(turned) = classic::moved(&Board::default(), Piece { x, y, ..piece }, key) else { continue };
            let step = Step { key, facing: turned.orientation, right: turned.x - x, down: turned.y - y };
            if step.down == 0 {
                // Clear of the ceiling, every lower row turns alike.
                self.reach(index, x, rows & !(row(y) - 1), step);
                break;
            }
            self.reach(index, x, row(y), step);
        }
    }

    /// Takes `step` from each of `rows`, and returns those from which it fits.
    #[inline]
    fn reach(&mut self, parent: usize, x: i8, rows: Rows, step: Step) -> Rows {
        let (facing, x) = (usize::from(step.facing), x + step.right);
        let Some(&room) = self.room[facing].get(x as usize) else { return 0 };
        let (arrived, unreached) = (lowered(rows, step.down) & room, &mut self.unreached[facing][x as usize]);
        let new = arrived & *unreached;
        if new != 0 {
            // The carry of the sum runs down from each new row until something is in the way.
            let rows = new | *unreached & !(*unreached + new);
            *unreached &= !rows;
            self.nodes.push(Node { x, rows, step, parent });
        }
        lowered(arrived, -step.down)
    }

    fn find_landings(&mut self, facings: &[Piece; 4]) {
        // By orientation, so that two facings that cover the same cells count once.
        let mut found = Placements::default();
        for (index, &Node { x, rows, step, .. }) in self.nodes.iter().enumerate() {
            let piece = facings[usize::from(step.facing)];
            let found = &mut found[usize::from(piece.orientation)][x as usize];
            let resting = rows & !lowered(self.room[usize::from(step.facing)][x as usize], -1) & !*found;
            *found |= resting;
            each_y(resting).for_each(|y| self.landings.push((Piece { x, y, ..piece }, index)));
        }
    }

    pub fn start(&self) -> Placement {
        self.start
    }

    /// Those that take the fewest keys first, not counting `down`.
    pub fn landings(&self) -> impl Iterator<Item = Piece> {
        self.landings.iter().map(|&(landing, _)| landing)
    }

    /// The keys that bring the piece above `target`, ready to drop.
    pub fn keys_to(&self, target: Piece) -> Option<Vec<Move>> {
        let &(_, index) = self.landings.iter().find(|&&(landing, _)| landing == target)?;
        let mut keys = self.keys_into(index, target.y);
        // The drop covers the last fall.
        while keys.pop_if(|key| *key == Move::Down).is_some() {}
        Some(keys)
    }

    /// The keys that bring the piece to a pose that fits on the board.
    pub fn keys_to_pose(&self, pose: Pose) -> Option<Vec<Move>> {
        let Piece { x, y, .. } = pose.piece();
        let covers = |node: &Node| node.step.facing == pose.facing && node.x == x && node.rows & row(y) != 0;
        Some(self.keys_into(self.nodes.iter().position(covers)?, y))
    }

    /// The keys to one row of a node. Each is pressed as high up as it can be.
    fn keys_into(&self, mut index: usize, y: i8) -> Vec<Move> {
        let (mut keys, mut at) = (Vec::new(), row(y));
        loop {
            let node = self.nodes[index];
            while node.rows & lowered(at, -1) != 0 {
                at = lowered(at, -1);
                keys.push(Move::Down);
            }
            if index == 0 {
                keys.reverse();
                return keys;
            }
            keys.push(node.step.key);
            (index, at) = (node.parent, lowered(at, -node.step.down));
        }
    }
}

fn kicks(pose: Pose, turn: Turn) -> [Step; 5] {
    let tries = pose.tries(turn);
    // Steps move the reference point, and tries move the box.
    let (from, to) = (pose.piece(), Pose { facing: tries[0].facing, ..pose }.piece());
    tries.map(|tried| Step {
        key: Move::Turn(turn),
        facing: tried.facing,
        right: to.x - from.x + tried.x - pose.x,
        down: to.y - from.y + tried.y - pose.y,
    })
}
