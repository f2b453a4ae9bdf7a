//! The seven shapes and their orientations, as the wire numbers them.

use serde::{Deserialize, Serialize};

/// A tetromino. The discriminant is its code on the wire and on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    O = 1,
    I,
    T,
    L,
    J,
    S,
    Z,
}

/// Four cells as (right, down) offsets from a piece's reference point.
pub type Offsets = [(i8, i8); 4];

impl Shape {
    /// In order of their codes.
    pub const ALL: [Shape; 7] = [Shape::O, Shape::I, Shape::T, Shape::L, Shape::J, Shape::S, Shape::Z];

    pub fn code(self) -> u8 {
        self as u8
    }

    pub fn from_code(code: u8) -> Option<Shape> {
        Shape::ALL.into_iter().find(|shape| shape.code() == code)
    }

    pub fn letter(self) -> char {
        char::from(b" OITLJSZ"[self as usize])
    }

    /// Accepts either case.
    pub fn from_letter(letter: char) -> Option<Shape> {
        Shape::ALL.into_iter().find(|shape| shape.letter() == letter.to_ascii_uppercase())
    }

    /// The cells of each orientation, in clockwise order.
    pub fn orientations(self) -> &'static [Offsets] {
        match self {
            Shape::O => const { &[drawn("## @#")] },
            Shape::I => const { &[drawn("# # # @"), drawn("#@##")] },
            Shape::T => const { &[drawn("### .@."), drawn(".# ## .@"), drawn(".#. #@#"), drawn("#. ## @.")] },
            Shape::L => const { &[drawn("#. #. @#"), drawn("### @.."), drawn("## .# .@"), drawn("..# #@#")] },
            Shape::J => const { &[drawn(".# .# #@"), drawn("#.. @##"), drawn("## #. @."), drawn("### .+#")] },
            Shape::S => const { &[drawn("#. ## +#"), drawn(".## #@.")] },
            Shape::Z => const { &[drawn(".# ## @."), drawn("##. .@#")] },
        }
    }
}

/// Reads rows, upper first and apart by a space: `#` is a cell, `@` a cell on the reference point, `+` the bare point.
const fn drawn(picture: &str) -> Offsets {
    let picture = picture.as_bytes();
    let mut cells = [(0, 0); 4];
    let (mut found, mut at, mut x, mut y, mut point) = (0, 0, 0, 0, (0, 0));
    while at < picture.len() {
        if matches!(picture[at], b'@' | b'+') {
            point = (x, y);
        }
        if matches!(picture[at], b'@' | b'#') {
            cells[found] = (x, y);
            found += 1;
        }
        (x, y) = if picture[at] == b' ' { (0, y + 1) } else { (x + 1, y) };
        at += 1;
    }
    while found > 0 {
        found -= 1;
        cells[found] = (cells[found].0 - point.0, cells[found].1 - point.1);
    }
    cells
}
