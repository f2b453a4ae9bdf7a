//! Where a game's pieces come from.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Dice, Shape};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tiles {
    /// Each piece independent of the last.
    Uniform(Dice),
    /// Shuffled sets of all seven; the shapes that are left in the present one, in order of their codes.
    Bags(Dice, Vec<Shape>),
    /// A repeating list, and how many pieces have been drawn from it.
    List(TileList, usize),
}

impl Tiles {
    pub fn uniform(seed: u64) -> Tiles {
        Tiles::Uniform(Dice::new(seed))
    }

    pub fn bags(seed: u64) -> Tiles {
        Tiles::Bags(Dice::new(seed), Vec::new())
    }

    pub fn list(list: TileList) -> Tiles {
        Tiles::List(list, 0)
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
            Tiles::List(list, drawn) => {
                *drawn += 1;
                list.get(*drawn - 1)
            }
        }
    }
}

/// A repeating list, never empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileList(Arc<[Shape]>);

impl TileList {
    pub const FORMAT: &str = "a list of shapes, as codes 1 to 7 or letters OITLJSZ";

    /// `None` if there are no shapes.
    pub fn new(shapes: &[Shape]) -> Option<TileList> {
        (!shapes.is_empty()).then(|| TileList(shapes.into()))
    }

    /// Past its end, the list starts again.
    pub fn get(&self, index: usize) -> Shape {
        self.0[index % self.0.len()]
    }
}

impl fmt::Display for TileList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|shape| f.write_char(shape.letter()))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTiles {
    #[error("the list is empty")]
    Empty,
    #[error("{0:?} is not a shape")]
    Shape(char),
}

/// Skips the punctuation of a list printed by Python or JSON.
impl FromStr for TileList {
    type Err = BadTiles;

    fn from_str(text: &str) -> Result<TileList, BadTiles> {
        let shapes = text
            .chars()
            .filter(|&c| !",;[]()'\"".contains(c) && !c.is_whitespace())
            .map(|c| {
                let by_code = c.to_digit(10).and_then(|code| Shape::from_code(code as u8));
                by_code.or_else(|| Shape::from_letter(c)).ok_or(BadTiles::Shape(c))
            })
            .collect::<Result<Vec<_>, _>>()?;
        TileList::new(&shapes).ok_or(BadTiles::Empty)
    }
}
