//! The code with which people find a party.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;

use super::denial::Denial;
use crate::protocol::text::serde_as_text;

/// No vowels, so that no code is a word, and none of the characters that look alike: 0 and O, 1 and L, 5 and S, 8 and B.
const ALPHABET: &[u8] = b"CDFGHJKMNPQRTVWXZ234679";
const LENGTH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Code(ArrayString<LENGTH>);

impl Code {
    pub fn random() -> Code {
        let mut code = ArrayString::new();
        (0..LENGTH).for_each(|_| code.push(ALPHABET[rand::random_range(..ALPHABET.len())].into()));
        Code(code)
    }
}

/// In any letter case, and with any spaces or hyphens.
impl FromStr for Code {
    type Err = Denial;

    fn from_str(text: &str) -> Result<Code, Denial> {
        let text = text.replace(|letter: char| letter.is_whitespace() || letter == '-', "").to_ascii_uppercase();
        let well_formed = text.len() == LENGTH && text.bytes().all(|letter| ALPHABET.contains(&letter));
        ArrayString::from(&text).ok().filter(|_| well_formed).map(Code).ok_or(Denial::Unknown)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_text!(Code);
