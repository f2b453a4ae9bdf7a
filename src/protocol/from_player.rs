//! What a player sends on `/ws`. A timed player sends [words](super::timed) in place of keys.

use arrayvec::ArrayString;

use crate::engine::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FromPlayer {
    Key(Key),
    /// Asks for [`ToPlayer::Sync`], once all earlier keys are done. It is no input of the game.
    Sync,
    /// The start of any other text. It is only noted, for the replay.
    NoKey(ArrayString<32>),
}

impl FromPlayer {
    pub fn parse(text: &str) -> FromPlayer {
        let text = text.trim();
        match Key::parse(text) {
            Some(key) => FromPlayer::Key(key),
            None if text.eq_ignore_ascii_case("sync") => FromPlayer::Sync,
            None => FromPlayer::no_key(text),
        }
    }

    pub fn no_key(text: &str) -> FromPlayer {
        let mut start = ArrayString::new();
        start.push_str(&text[..text.floor_char_boundary(start.capacity())]);
        FromPlayer::NoKey(start)
    }
}
