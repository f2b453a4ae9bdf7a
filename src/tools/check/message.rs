//! A server's messages, and what a client knows after them.

use serde_json::Value;

use crate::engine::Engine;
use crate::protocol::{GameId, State, Update, quoted};
use crate::rules::{Change, HEIGHT, Live, Piece, Row, Shape, View};

pub type Rows = [Row; HEIGHT as usize];

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub live: Option<[i64; 5]>,
    pub next: Option<Shape>,
    pub board: Option<Rows>,
    pub over: bool,
    /// A key that the protocol does not have, quoted.
    pub unknown: Option<String>,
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
                "event" => return Err("`event` is not \"gameover\". Clients end the game on any `event`.".into()),
                _ => message.unknown = Some(quoted(key)),
            }
        }
        Ok(message)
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
