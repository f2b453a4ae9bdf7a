//! The messages of the Tetris Bot Protocol, and its coordinates.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::bots::{Landing, Position};
use crate::rules::srs::{Pose, Spin};
use crate::rules::{HEIGHT, Shape, WIDTH};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        randomizer: &'static str,
    },
    Start {
        hold: Option<Shape>,
        queue: Vec<Shape>,
        combo: u32,
        back_to_back: bool,
        board: Vec<Vec<Option<char>>>,
        randomizer: Randomizer,
    },
    Suggest,
    Play {
        r#move: BotMove,
    },
    NewPiece {
        piece: Shape,
    },
    Stop,
    Quit,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    SevenBag { bag_state: Vec<Shape> },
    Unknown,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {},
    Ready {},
    Error {
        #[serde(default)]
        reason: Value,
    },
    /// Each move is read by itself, so that a malformed one spoils no other.
    Suggestion {
        #[serde(default)]
        moves: Vec<Value>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BotMove {
    location: Location,
    #[serde(default)]
    spin: BotSpin,
}

/// `x` and `y` are the centre of true rotation, with `y` upwards from the floor.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Location {
    r#type: Shape,
    orientation: Orientation,
    #[serde(deserialize_with = "coordinate")]
    x: i8,
    #[serde(deserialize_with = "coordinate")]
    y: i8,
}

/// Many languages write a whole number as `4.0`.
fn coordinate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i8, D::Error> {
    let number = f64::deserialize(deserializer)?;
    Some(number as i8).filter(|&whole| f64::from(whole) == number).ok_or(D::Error::custom("not a coordinate"))
}

/// In the order of our facings.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum BotSpin {
    #[default]
    None,
    Mini,
    Full,
}

impl BotMove {
    /// `None` if it is off the field. Only a T can spin under our rules, so another shape's spin is left out.
    pub fn landing(self) -> Option<Landing> {
        let Location { r#type: shape, orientation, x, y } = self.location;
        if !(0..WIDTH).contains(&x) || !(0..2 * HEIGHT).contains(&y) {
            return None;
        }
        let facing = orientation as usize;
        // Where the centre lies in the piece's box.
        let (right, down) = match shape {
            Shape::I => [(1, 1), (2, 1), (2, 2), (1, 2)][facing],
            Shape::O => [(1, 1), (1, 0), (2, 0), (2, 1)][facing],
            _ => (1, 1),
        };
        let piece = Pose { shape, facing: facing as u8, x: x - right, y: HEIGHT - 1 - y - down }.piece();
        let spin = match self.spin {
            BotSpin::None => None,
            BotSpin::Mini => Some(Spin::Mini),
            BotSpin::Full => Some(Spin::Full),
        };
        Some(Landing { piece, spin: spin.filter(|_| shape == Shape::T) })
    }
}

/// The live piece and the previews.
pub fn queue(position: &Position) -> Vec<Shape> {
    [position.live.piece().shape].into_iter().chain(position.queue.iter().copied()).collect()
}

pub fn start(position: &Position, randomizer: Randomizer) -> ToBot {
    let row = |up: i8| {
        let letter =
            move |shape: Shape| if shape == Shape::O && (up as u8) < position.garbage { 'G' } else { shape.letter() };
        (0..WIDTH).map(|x| Shape::from_code(position.board.row(HEIGHT - 1 - up).cell(x)).map(letter)).collect()
    };
    ToBot::Start {
        hold: position.hold,
        queue: queue(position),
        combo: position.streaks.clearing_locks,
        back_to_back: position.streaks.last_clear_was_difficult,
        board: (0..2 * HEIGHT).map(row).collect(),
        randomizer,
    }
}
