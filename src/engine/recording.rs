//! A game's inputs, packed into two or three bytes each. The database stores these bytes, so their form is fixed.
//!
//! Each input is one of postcard's varints: the milliseconds since the input before, times 16, plus its code. The code
//! of rows is followed by their count and each row, and the code of a repeat by its key's code.

use super::{Input, Key};
use crate::rules::{Millis, Move, Row, Turn};

/// A key's code is its index. A new key goes at the end.
const KEYS: [Key; 10] = [
    Key::Move(Move::Left),
    Key::Move(Move::Right),
    Key::Move(Move::Turn(Turn::Clockwise)),
    Key::Move(Move::Turn(Turn::Counterclockwise)),
    Key::Move(Move::Flip),
    Key::Move(Move::Down),
    Key::Move(Move::Drop),
    Key::Move(Move::Hold),
    Key::Pause,
    Key::Resume,
];
const REPEAT: u64 = 14;
const ROWS: u64 = 15;

#[derive(Default)]
pub struct Recording {
    pub bytes: Vec<u8>,
    last: Millis,
}

impl Recording {
    /// The most bytes that `input` can take.
    pub fn room_for(input: &Input) -> usize {
        match input {
            Input::Key(_) => 11,
            Input::Rows(rows) => 20 + 5 * rows.len(),
        }
    }

    pub fn push(&mut self, time: Millis, input: &Input) {
        let gap = time.saturating_sub(std::mem::replace(&mut self.last, time)) << 4;
        let bytes = std::mem::take(&mut self.bytes);
        let bytes = match input {
            Input::Key(key) if key.is_repeat() => postcard::to_extend(&(gap | REPEAT, code_of(key.pressed())), bytes),
            Input::Key(key) => postcard::to_extend(&(gap | u64::from(code_of(*key))), bytes),
            Input::Rows(rows) => {
                postcard::to_extend(&(gap | ROWS, rows.iter().map(|row| row.bits()).collect::<Vec<_>>()), bytes)
            }
        };
        self.bytes = bytes.unwrap_or_default();
    }
}

fn code_of(key: Key) -> u8 {
    KEYS.iter().take_while(|&&known| known != key).count() as u8
}

/// The inputs in a recording's bytes, or in a slice of them. It stops before one that is cut off or damaged.
pub struct Unpacker<'a> {
    /// What has not been read.
    pub bytes: &'a [u8],
    /// Of the input before them.
    pub time: Millis,
}

pub fn unpack(bytes: &[u8]) -> Unpacker<'_> {
    Unpacker { bytes, time: 0 }
}

impl Iterator for Unpacker<'_> {
    type Item = (Millis, Input);

    fn next(&mut self) -> Option<(Millis, Input)> {
        let (word, rest): (u64, _) = postcard::take_from_bytes(self.bytes).ok()?;
        let (input, rest) = if word & 15 == ROWS {
            let (rows, rest): (Vec<u32>, _) = postcard::take_from_bytes(rest).ok()?;
            (Input::Rows(rows.into_iter().map(Row::from_bits).collect::<Option<_>>()?), rest)
        } else if word & 15 == REPEAT {
            let (&code, rest) = rest.split_first()?;
            (Input::Key(KEYS.get(usize::from(code))?.repeated()?), rest)
        } else {
            (Input::Key(*KEYS.get(word as usize & 15)?), rest)
        };
        self.time = self.time.checked_add(word >> 4)?;
        self.bytes = rest;
        Some((self.time, input))
    }
}

/// The most keys in any second of a recording.
pub fn peak_keys(bytes: &[u8]) -> u64 {
    let times = || unpack(bytes).filter(|(_, input)| matches!(input, Input::Key(_))).map(|(time, _)| time);
    let (mut older, mut within, mut peak) = (times().peekable(), 0, 0);
    for time in times() {
        within += 1;
        while older.next_if(|&old| time - old >= 1000).is_some() {
            within -= 1;
        }
        peak = peak.max(within);
    }
    peak
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::tests::any_inputs;

    fn packed(inputs: &[(Millis, Input)]) -> Vec<u8> {
        let mut recording = Recording::default();
        inputs.iter().for_each(|(time, input)| recording.push(*time, input));
        recording.bytes
    }

    #[test]
    fn the_bytes_are_those_that_databases_hold() {
        let keys = "left right cw ccw flip down drop hold pause resume".split(' ');
        let mut inputs: Vec<_> = keys.map(|key| (0, Input::Key(Key::parse(key).unwrap()))).collect();
        inputs.push((120, Input::Rows(vec![Row::from_bits(129).unwrap()])));
        inputs.push((121, Input::Key(Key::Repeat(Move::Down))));
        assert_eq!(packed(&inputs), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0x8f, 0x0f, 1, 0x81, 1, 0x1e, 5]);
    }

    #[test]
    fn a_second_holds_keys_that_are_under_1000_ms_apart() {
        let peak = |times: &[Millis]| {
            peak_keys(&packed(&times.iter().map(|&time| (time, Input::Key(Key::Pause))).collect::<Vec<_>>()))
        };
        assert_eq!([peak(&[]), peak(&[0, 1000, 2000]), peak(&[0, 900, 900, 1500, 1899, 5000])], [0, 1, 4]);
    }

    proptest! {
        #![proptest_config(crate::rules::tests::seeded(200))]

        #[test]
        fn inputs_read_back(inputs in any_inputs()) {
            prop_assert_eq!(unpack(&packed(&inputs)).collect::<Vec<_>>(), inputs);
        }

        #[test]
        fn reading_goes_on_where_a_slice_ended(inputs in any_inputs(), cut in any::<prop::sample::Index>()) {
            let bytes = packed(&inputs);
            let cut = cut.index(bytes.len() + 1);
            let mut first = unpack(&bytes[..cut]);
            let mut read: Vec<_> = first.by_ref().collect();
            read.extend(Unpacker { bytes: &bytes[cut - first.bytes.len()..], time: first.time });
            prop_assert_eq!(read, inputs);
        }

        #[test]
        fn damaged_bytes_are_harmless(bytes in any::<Vec<u8>>()) {
            prop_assert!(peak_keys(&bytes) <= bytes.len() as u64);
        }
    }
}
