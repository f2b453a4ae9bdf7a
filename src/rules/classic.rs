//! The course's rules.

use serde::{Deserialize, Serialize};

use super::{Board, Change, Cleared, Garbage, Ignored, Live, Millis, Move, Piece, Shape, Tiles, Turn, View, WIDTH};

/// How often the clock does what `down` does.
pub const TICK: Millis = 500;
const POINTS: [u64; 5] = [0, 100, 300, 500, 800];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Classic {
    board: Board,
    live: Piece,
    next: Shape,
    pub tiles: Tiles,
    score: u64,
    lines: u32,
    cleared: Cleared,
    over: bool,
    pub garbage: Garbage,
}

impl Classic {
    /// The game is over at once if the first piece does not fit on `board`.
    pub fn new(board: Board, mut tiles: Tiles) -> Classic {
        let (live, next) = (spawn(tiles.draw()), tiles.draw());
        Classic {
            board,
            live,
            next,
            tiles,
            score: 0,
            lines: 0,
            cleared: Cleared::default(),
            over: !board.fits(live),
            garbage: Garbage::new(0),
        }
    }

    /// The next piece decides nothing until the next lock, so it may be chosen from outside, as `--tiles` does.
    pub fn replace_next(&mut self, shape: Shape) {
        self.next = shape;
    }

    /// An ignored move changes nothing at all.
    pub fn play(&mut self, key: Move) -> Result<Change, Ignored> {
        if self.over {
            return Err(Ignored::Over);
        }
        match (key, moved(&self.board, self.live, key)) {
            (Move::Drop, Some(landed)) => Ok(self.lock(landed)),
            (Move::Down, None) => Ok(self.lock(self.live)),
            (_, Some(piece)) => {
                self.live = piece;
                Ok(Change::Moved)
            }
            (Move::Hold, _) => Err(Ignored::NoHold),
            (Move::Flip, _) => Err(Ignored::NoFlip),
            (_, None) => Err(Ignored::Blocked),
        }
    }

    fn lock(&mut self, piece: Piece) -> Change {
        self.cleared = self.board.place(piece);
        self.garbage.outgoing.clear();
        self.cleared.ys().for_each(|y| self.garbage.send(self.board.row(y), 1));
        self.board.remove(self.cleared);
        let rising = std::mem::take(&mut self.garbage.incoming);
        let overflowed = self.board.raise(&rising) || !self.board.above().is_empty();
        self.score += POINTS[self.cleared.count()];
        self.lines = self.lines.saturating_add(self.cleared.count() as u32);
        self.live = spawn(self.next);
        self.next = self.tiles.draw();
        self.over = overflowed || !self.board.fits(self.live);
        Change::Locked
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn live(&self) -> Live {
        Live { piece: self.live, drop: if self.over { 0 } else { self.board.fall(self.live) }, facing: None }
    }

    pub fn view(&self) -> View {
        let Classic { board, next, score, lines, cleared, .. } = *self;
        View { board, live: self.live(), next, score, lines, cleared, modern: None }
    }
}

/// A new piece touches the top of the board.
pub fn spawn(shape: Shape) -> Piece {
    let piece = Piece { shape, orientation: 0, x: 4, y: 0 };
    piece.shifted(0, -piece.top())
}

/// Where `key` takes `piece`, if it fits there.
pub fn moved(board: &Board, piece: Piece, key: Move) -> Option<Piece> {
    match key {
        Move::Turn(turn) => Some(turned(piece, turn)).filter(|&piece| board.fits(piece)),
        _ => board.slide(piece, key),
    }
}

/// Turns about the reference point, then shifts by the least that brings every cell onto the board.
fn turned(piece: Piece, turn: Turn) -> Piece {
    let count = piece.shape.orientations().len() as u8;
    let piece = Piece { orientation: turn.step(piece.orientation, count), ..piece };
    let (left, right) = piece.cells().iter().fold((0, WIDTH - 1), |(left, right), &(x, _)| (left.min(x), right.max(x)));
    piece.shifted(-left - (right - (WIDTH - 1)), -piece.top().min(0))
}
