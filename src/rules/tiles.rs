//! Where a game's pieces come from.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Dice, Shape};

#[derive(Clone, Debug)]
pub enum Tiles {
    /// Each piece independent of the last.
    Uniform(Dice),
    /// Shuffled sets of all seven; the shapes that are left in the present one, in order of their codes.
    Bags(Dice, Vec<Shape>),
    List(TileList),
}

impl Tiles {
    pub fn uniform(seed: u64) -> Tiles {
        Tiles::Uniform(Dice::new(seed))
    }

    pub fn bags(seed: u64) -> Tiles {
        Tiles::Bags(Dice::new(seed), Vec::new())
    }

    pub fn draw(&mut self) -> Shape {
        match self {
            Tiles::Uniform(dice) => Shape::ALL[dice.roll(Shape::ALL.len())],
            Tiles::Bags(dice, bag) => {
                if bag.is_empty() {
                    bag.extend(Shape::ALL);
                }
                bag.remove(dice.roll(bag.len()))
            }
            Tiles::List(list) => list.draw(),
        }
    }
}

/// A repeating list, never empty. Clones draw from the same list, as all games do under `--tiles`.
#[derive(Clone, Debug)]
pub struct TileList(Arc<(Vec<Shape>, AtomicUsize)>);

impl TileList {
    pub const FORMAT: &str = "a list of shapes, as codes 1 to 7 or letters OITLJSZ";

    fn draw(&self) -> Shape {
        let (shapes, drawn) = &*self.0;
        shapes[drawn.fetch_add(1, Ordering::Relaxed) % shapes.len()]
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTiles {
    #[error("the list is empty")]
    Empty,
    #[error("{0:?} is not a shape")]
    Shape(char),
}

impl FromStr for TileList {
    type Err = BadTiles;

    fn from_str(text: &str) -> Result<TileList, BadTiles> {
        let shapes = text
            .chars()
            .filter(|&c| c != ',' && !c.is_whitespace())
            .map(|c| {
                let by_code = c.to_digit(10).and_then(|code| Shape::from_code(code as u8));
                by_code.or_else(|| Shape::from_letter(c)).ok_or(BadTiles::Shape(c))
            })
            .collect::<Result<Vec<_>, _>>()?;
        if shapes.is_empty() { Err(BadTiles::Empty) } else { Ok(TileList(Arc::new((shapes, AtomicUsize::new(0))))) }
    }
}
