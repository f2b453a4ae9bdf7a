//! The name of a game.

use std::fmt;
use std::str::FromStr;

use super::text::serde_as_text;

/// Sixteen hex digits. They are random, so that one id says nothing about another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameId(u64);

impl GameId {
    /// Stands in where a game has no id, as in a replay file that someone wrote.
    pub const UNKNOWN: GameId = GameId(0);

    /// It starts with a letter that is no exponent, so that a spreadsheet does not take it for a number.
    #[cfg(feature = "server")]
    pub fn random() -> GameId {
        let first: u64 = [0xa, 0xb, 0xc, 0xd, 0xf][rand::random_range(0..5)];
        GameId(first << 60 | rand::random::<u64>() >> 4)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("an id is 16 hex digits")]
pub struct BadId;

impl FromStr for GameId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<GameId, BadId> {
        let well_formed = text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| well_formed).map(GameId).ok_or(BadId)
    }
}

serde_as_text!(GameId);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_id_is_no_number_to_a_spreadsheet() {
        for id in (0..1000).map(|_| GameId::random().to_string()) {
            assert!(id.len() == 16 && id.starts_with(['a', 'b', 'c', 'd', 'f']), "{id}");
        }
    }
}
