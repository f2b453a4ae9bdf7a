//! Each facing of each shape as bit masks, worked out once from the rules.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::bots::Landing;
use crate::rules::srs::{Pose, Spin};
use crate::rules::{HEIGHT, Shape, Turn};

pub const TURNS: [Turn; 2] = [Turn::Clockwise, Turn::Counterclockwise];

/// A landing as the search counts: `x` is the piece's leftmost column, and `y` its lowest row above the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLanding {
    pub shape: Shape,
    pub facing: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Option<Spin>,
}

pub struct Form {
    pub width: usize,
    /// Right and up from the lower left corner.
    pub cells: [(usize, u8); 4],
    /// The lowest cell in each of its columns.
    pub bottoms: [u8; 4],
    /// For each of [`TURNS`], how each try moves that corner.
    pub kicks: [[(i8, i8); 5]; 2],
    /// The corner of a pose whose box is at the origin.
    corner: (i8, i8),
}

pub fn forms(shape: Shape) -> &'static [Form; 4] {
    static FORMS: LazyLock<[[Form; 4]; 7]> = LazyLock::new(|| {
        Shape::ALL.map(|shape| from_fn(|facing| Form::of(Pose { shape, facing: facing as u8, x: 0, y: 0 })))
    });
    &FORMS[usize::from(shape.code() - 1)]
}

/// The leftmost column and the lowest row, in the board's own coordinates.
fn corner(pose: Pose) -> (i8, i8) {
    let piece = pose.piece();
    (piece.cells().iter().fold(i8::MAX, |left, &(x, _)| left.min(x)), piece.y)
}

impl Form {
    fn of(pose: Pose) -> Form {
        let (left, bottom) = corner(pose);
        let cells = pose.piece().cells().map(|(x, y)| ((x - left) as usize, (bottom - y) as u8));
        let kicks = TURNS.map(|turn| pose.tries(turn).map(corner).map(|(x, y)| (x - left, bottom - y)));
        let bottoms = from_fn(|right| cells.iter().filter(|&&(x, _)| x == right).map(|&(_, up)| up).min().unwrap_or(0));
        let width = cells.iter().fold(0, |width, &(x, _)| width.max(x + 1));
        Form { width, cells, bottoms, kicks, corner: (left, bottom) }
    }
}

impl GridLanding {
    pub fn of(Landing { piece, spin }: Landing) -> Option<GridLanding> {
        let pose = Pose::covering(piece)?;
        let (x, y) = corner(pose);
        Some(GridLanding { shape: piece.shape, facing: pose.facing, x: x as u8, y: (HEIGHT - 1 - y) as u8, spin })
    }

    pub fn form(self) -> &'static Form {
        &forms(self.shape)[usize::from(self.facing)]
    }

    pub fn pose(self) -> Pose {
        let (left, bottom) = self.form().corner;
        Pose { shape: self.shape, facing: self.facing, x: self.x as i8 - left, y: HEIGHT - 1 - self.y as i8 - bottom }
    }

    pub fn on_board(self) -> Landing {
        Landing { piece: self.pose().piece(), spin: self.spin }
    }
}
