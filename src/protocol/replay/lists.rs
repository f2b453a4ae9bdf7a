//! The lists of a replay file. Each is refused as soon as it passes its limit, and none is buffered on the way.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::engine::{Input, Key, MAX_TIME};
use crate::protocol::quoted;
use crate::rules::{Millis, Row};

const MAX_GAMES: usize = 1000;
const MAX_INPUTS: usize = 1_000_000;
const MAX_ROWS: usize = 1000;

pub fn games<'de, D: Deserializer<'de>, Game: Deserialize<'de>>(from: D) -> Result<Vec<Game>, D::Error> {
    from.deserialize_seq(List::new(MAX_GAMES, "games"))
}

pub fn inputs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(Millis, Input)>, D::Error> {
    let inputs = from.deserialize_seq(List::new(MAX_INPUTS, "inputs"))?;
    let inputs: Vec<_> = inputs.into_iter().map(|TimedInput(time, input)| (time, input)).collect();
    match inputs.windows(2).find(|pair| pair[1].0 < pair[0].0) {
        Some(pair) => {
            let (before, after) = (pair[0].0, pair[1].0);
            Err(de::Error::custom(format!("the input at {after} ms follows one at {before} ms; times must not fall")))
        }
        None => Ok(inputs),
    }
}

pub fn repeats<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<usize>, D::Error> {
    from.deserialize_seq(List::new(MAX_INPUTS, "repeats"))
}

struct List<T> {
    limit: usize,
    items: &'static str,
    item: PhantomData<T>,
}

impl<T> List<T> {
    fn new(limit: usize, items: &'static str) -> List<T> {
        List { limit, items, item: PhantomData }
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.items)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == self.limit {
                return Err(de::Error::custom(format!("a list has more than {} {}", self.limit, self.items)));
            }
            list.push(item);
        }
        list.shrink_to_fit();
        Ok(list)
    }
}

struct TimedInput(Millis, Input);

impl<'de> Deserialize<'de> for TimedInput {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<TimedInput, D::Error> {
        from.deserialize_seq(TimedInputVisitor)
    }
}

struct TimedInputVisitor;

impl<'de> Visitor<'de> for TimedInputVisitor {
    type Value = TimedInput;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an input: [ms, key] or [ms, rows]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<TimedInput, A::Error> {
        let time: Option<serde_json::Number> = parts.next_element()?;
        let (Some(time), Some(input), None::<IgnoredAny>) = (time, parts.next_element()?, parts.next_element()?) else {
            return Err(de::Error::custom("an input has two parts: [ms, key] or [ms, rows]"));
        };
        // Scripts often write a whole number as 120.0.
        match time.as_f64().filter(|ms| ms.fract() == 0.0 && (0.0..=MAX_TIME as f64).contains(ms)) {
            Some(ms) => Ok(TimedInput(ms as Millis, input)),
            None => Err(de::Error::custom(format!("the time {time} is not a whole number of ms from 0 to {MAX_TIME}"))),
        }
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Input, D::Error> {
        from.deserialize_any(KeyOrRowsVisitor)
    }
}

struct KeyOrRowsVisitor;

impl<'de> Visitor<'de> for KeyOrRowsVisitor {
    type Value = Input;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[ms, key] or [ms, rows], with each row a number as in board")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Input, E> {
        Key::parse(name).map(Input::Key).ok_or_else(|| E::custom(format!("{} is not a key", quoted(name))))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Input, A::Error> {
        let row = |bits: u32| {
            let row = Row::from_bits(bits).filter(|row| !row.is_full());
            row.ok_or_else(|| {
                de::Error::custom(format!("{bits} is not a row of ten cells with an empty one among them"))
            })
        };
        List::new(MAX_ROWS, "rows").visit_seq(rows)?.into_iter().map(row).collect::<Result<_, _>>().map(Input::Rows)
    }
}
