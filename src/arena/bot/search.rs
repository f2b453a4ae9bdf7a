//! Every place where keys can lock a piece, slides and turns under overhangs included.

use crate::rules::srs::Pose;
use crate::rules::{Board, HEIGHT, Move, Piece, Turn, WIDTH, classic};

/// `Down` comes last, so that a route moves sideways as early as it can.
const STEPS: [Move; 5] =
    [Move::Turn(Turn::Clockwise), Move::Turn(Turn::Counterclockwise), Move::Left, Move::Right, Move::Down];

/// A live piece, as its ruleset moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Classic(Piece),
    Srs(Pose),
}

impl Place {
    fn moved(self, board: &Board, key: Move) -> Option<Place> {
        match self {
            Place::Classic(piece) => classic::moved(board, piece, key).map(Place::Classic),
            Place::Srs(pose) => pose.moved(board, key).map(Place::Srs),
        }
    }

    fn piece(self) -> Piece {
        match self {
            Place::Classic(piece) => piece,
            Place::Srs(pose) => pose.piece(),
        }
    }

    /// Differs for any two places of one shape: two facings can cover the same cells and yet kick differently.
    fn identity(self) -> Piece {
        match self {
            Place::Classic(piece) => piece,
            Place::Srs(pose) => Piece { orientation: pose.facing, ..pose.piece() },
        }
    }
}

/// A breadth-first search through the rules' own moves, so each route is a shortest one and really works.
pub struct Search {
    /// Each place reached, the index of the one before it, and the key between.
    places: Vec<(Place, usize, Move)>,
    /// Each landing, and the index of the place to drop from.
    landings: Vec<(Piece, usize)>,
}

impl Search {
    pub fn from(board: &Board, start: Place) -> Search {
        let mut search = Search { places: Vec::with_capacity(768), landings: Vec::with_capacity(48) };
        let (mut reached, mut landed) = (Seen::default(), Seen::default());
        reached.insert(start.identity());
        search.places.push((start, 0, Move::Drop));
        let mut index = 0;
        while let Some(&(place, _, key)) = search.places.get(index) {
            // After `down` a piece lands where it would have before.
            if key != Move::Down
                && let Some(landing) = board.slide(place.piece(), Move::Drop)
                && landed.insert(landing)
            {
                search.landings.push((landing, index));
            }
            for key in STEPS {
                if let Some(next) = place.moved(board, key)
                    && reached.insert(next.identity())
                {
                    search.places.push((next, index, key));
                }
            }
            index += 1;
        }
        search
    }

    pub fn landings(&self) -> impl Iterator<Item = Piece> {
        self.landings.iter().map(|&(landing, _)| landing)
    }

    /// Each place on the way to `target` and the key to press there, last first.
    pub fn route(&self, target: Piece) -> Vec<(Place, Move)> {
        let Some(&(_, mut index)) = self.landings.iter().find(|&&(landing, _)| landing == target) else {
            return Vec::new();
        };
        let mut route = vec![(self.places[index].0, Move::Drop)];
        while index != 0 {
            let (_, before, key) = self.places[index];
            route.push((self.places[before].0, key));
            index = before;
        }
        route
    }
}

/// A set of places: for each orientation and column, a bit for each row.
#[derive(Default)]
struct Seen([[u64; WIDTH as usize]; 4]);

impl Seen {
    /// True if it is new.
    fn insert(&mut self, piece: Piece) -> bool {
        let (rows, bit) = (&mut self.0[usize::from(piece.orientation)][piece.x as usize], 1 << (HEIGHT - piece.y));
        let new = *rows & bit == 0;
        *rows |= bit;
        new
    }
}
