//! Where keys can take a piece, nearest first.

use super::step::STEERING;
use crate::rules::classic::moved;
use crate::rules::{Board, HEIGHT, Move, Piece, Row, WIDTH};

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Without `down`. A tick that comes before such keys seldom changes where they lead.
    Level,
    Anywhere,
}

struct Node {
    piece: Piece,
    /// The node before, its key, and how often that is pressed.
    from: Option<(usize, Move, i8)>,
}

pub struct Search<'a> {
    board: &'a Board,
    depth: Depth,
    /// The lowest y with only empty rows at and above it.
    sky: i8,
    nodes: Vec<Node>,
    visited: usize,
    seen: [[[bool; WIDTH as usize]; HEIGHT as usize]; 4],
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Board, piece: Piece, depth: Depth) -> Search<'a> {
        let sky = board.visible().iter().take_while(|&&row| row == Row::EMPTY).count() as i8 - 1;
        let mut search = Search { board, depth, sky, nodes: Vec::new(), visited: 0, seen: Default::default() };
        search.add(Node { piece, from: None });
        search
    }

    /// The keys to the piece that `next` gave last.
    pub fn keys(&self) -> Vec<Move> {
        let (mut keys, mut at) = (Vec::new(), self.visited.saturating_sub(1));
        while let Some((before, key, times)) = self.nodes.get(at).and_then(|node| node.from) {
            keys.extend((0..times).map(|_| key));
            at = before;
        }
        keys.reverse();
        keys
    }

    fn add(&mut self, node: Node) {
        let Piece { orientation, x, y, .. } = node.piece;
        let row = self.seen.get_mut(usize::from(orientation)).and_then(|rows| rows.get_mut(y as usize));
        if row.and_then(|row| row.get_mut(x as usize)).is_some_and(|seen| !std::mem::replace(seen, true)) {
            self.nodes.push(node);
        }
    }
}

impl Iterator for Search<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let (at, piece) = (self.visited, self.nodes.get(self.visited)?.piece);
        self.visited += 1;
        for key in STEERING {
            if let Some(piece) = moved(self.board, piece, key) {
                self.add(Node { piece, from: Some((at, key, 1)) });
            }
        }
        if self.depth == Depth::Anywhere && moved(self.board, piece, Move::Down).is_some() {
            // Empty rows are all alike, so the piece passes them in one step.
            let rows = (self.sky - piece.y).max(1);
            self.add(Node { piece: piece.shifted(0, rows), from: Some((at, Move::Down, rows)) });
        }
        Some(piece)
    }
}
