//! A server's messages, and what a client knows after them.

use serde_json::Value;

use super::search::path;
use super::step::{Cause, setup};
use crate::engine::{Engine, Setup};
use crate::protocol::{GameId, State, Update, quoted};
use crate::rules::{Board, Change, HEIGHT, Live, Piece, Row, Shape, View, WIDTH};

pub const WRONG_EVENT: &str = "`event` is not \"gameover\". Clients end the game on any `event`.";

pub type Rows = [Row; HEIGHT as usize];

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub live: Option<[i64; 5]>,
    pub next: Option<Shape>,
    pub board: Option<Rows>,
    pub over: bool,
    /// A key that the protocol does not have, quoted.
    pub unknown: Option<String>,
    /// It has an `event` that says nothing, such as `null`.
    pub empty_event: bool,
}

impl Message {
    /// An error says what is wrong with the form of `text`.
    pub fn parse(text: &str) -> Result<Message, String> {
        let value = serde_json::from_str(text).map_err(|_| "It is not JSON.")?;
        let Value::Object(fields) = value else { return Err("It is JSON, but not an object.".into()) };
        let mut message = Message::default();
        for (key, value) in &fields {
            match key.as_str() {
                "live" => message.live = Some(list(value, whole).ok_or("`live` is not a list of 5 whole numbers.")?),
                "next" => message.next = Some(whole(value).and_then(shape).ok_or("`next` is not a code from 1 to 7.")?),
                "board" => {
                    message.board = Some(list(value, row).ok_or("`board` is not a list of 20 rows of 30 bits.")?)
                }
                "event" if value == "gameover" => message.over = true,
                "event" if value.is_null() || value == "" || value == false => message.empty_event = true,
                "event" => return Err(WRONG_EVENT.into()),
                _ => message.unknown = Some(quoted(key)),
            }
        }
        Ok(message)
    }

    pub fn is_complete(&self) -> bool {
        self.live.is_some() && self.next.is_some() && self.board.is_some()
    }

    /// One message that says what this and a `later` one say.
    pub fn and(self, later: Message) -> Message {
        Message {
            live: later.live.or(self.live),
            next: later.next.or(self.next),
            board: later.board.or(self.board),
            over: later.over || self.over,
            ..later
        }
    }
}

/// What our own server sends for `change`.
pub fn expected(change: Change, engine: &Engine) -> Update {
    Update::of(change, &State::of(engine, GameId::UNKNOWN, None), false)
}

pub fn shape(code: i64) -> Option<Shape> {
    Shape::from_code(code.try_into().ok()?)
}

/// The autograder is written in Python, where 4.0 equals 4.
fn whole(value: &Value) -> Option<i64> {
    value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

fn row(value: &Value) -> Option<Row> {
    Row::from_bits(whole(value)?.try_into().ok()?)
}

fn list<T, const N: usize>(value: &Value, item: fn(&Value) -> Option<T>) -> Option<[T; N]> {
    value.as_array()?.iter().map(item).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// The latest value of each key. Comparing these makes it no fault to repeat or omit an unchanged value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    pub live: [i64; 5],
    pub next: Option<Shape>,
    pub board: Rows,
    pub over: bool,
}

impl Screen {
    pub fn of(engine: &Engine) -> Screen {
        let View { board, live: Live { piece, drop, .. }, next, .. } = engine.view();
        Screen {
            live: [piece.shape.code().into(), piece.orientation.into(), piece.x.into(), piece.y.into(), drop.into()],
            next: Some(next),
            board: *board.visible(),
            over: engine.ending().is_some(),
        }
    }

    pub fn after(&self, message: &Message) -> Screen {
        Screen {
            live: message.live.unwrap_or(self.live),
            next: message.next.or(self.next),
            board: message.board.unwrap_or(self.board),
            over: message.over,
        }
    }

    /// Whether both show the same game, though one may miscount the drop distance or write the board wrongly.
    pub fn is_like(&self, other: &Screen) -> bool {
        (&self.live[..4], self.next, self.over) == (&other.live[..4], other.next, other.over)
            && self.has_cells_of(other)
    }

    /// Whether the boards are the same but for their codes, or for the order of their rows or columns.
    pub fn has_cells_of(&self, other: &Screen) -> bool {
        if self.board == other.board {
            return true;
        }
        let filled = |row: Row| (0..WIDTH).fold(0u16, |bits, x| bits << 1 | u16::from(row.cell(x) != 0));
        let (ours, theirs) = (self.board.map(filled), other.board.map(filled));
        let mirrored = ours.map(|row| row.reverse_bits() >> (16 - WIDTH));
        [ours, mirrored].iter().any(|rows| *rows == theirs || rows.iter().rev().eq(&theirs))
    }

    /// A game that is in this state. `None` if it is over, or no keys lead there.
    pub fn engine(&self) -> Option<Engine> {
        let (piece, board) = (self.piece().filter(|_| !self.over)?, Board::from_rows(&self.board));
        let keys = path(&board, piece).filter(|_| !self.board.iter().any(|row| row.is_full()))?;
        let mut engine = Engine::new(&Setup { board, ..setup(&[piece.shape, self.next?]) });
        for key in keys {
            Cause::Key(key).apply(&mut engine);
        }
        Some(engine)
    }

    /// `None` if `live` is no piece on or near the board.
    pub fn piece(&self) -> Option<Piece> {
        let [code, orientation, x, y, _] = self.live;
        let near = |value: i64| (-40..40).contains(&value).then_some(value as i8);
        let shape = shape(code)?;
        let orientation = u8::try_from(orientation).ok().filter(|&n| usize::from(n) < shape.orientations().len())?;
        Some(Piece { shape, orientation, x: near(x)?, y: near(y)? })
    }
}

/// Someone else's text, short and unable to steer a terminal.
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 400;
    let escaped = |c: char| if matches!(c, ' '..='~') { c.to_string() } else { c.escape_default().to_string() };
    let start: String = text.chars().take(LONGEST).map(escaped).collect();
    if text.chars().nth(LONGEST).is_some() { format!("{start}... ({} bytes)", text.len()) } else { start }
}
