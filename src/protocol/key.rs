//! The names of keys.

use std::fmt;

use crate::engine::Key;
use crate::rules::{Move, Turn};

const KEYS: [(&str, Key); 10] = [
    ("left", Key::Move(Move::Left)),
    ("right", Key::Move(Move::Right)),
    ("cw", Key::Move(Move::Turn(Turn::Clockwise))),
    ("ccw", Key::Move(Move::Turn(Turn::Counterclockwise))),
    ("flip", Key::Move(Move::Flip)),
    ("down", Key::Move(Move::Down)),
    ("drop", Key::Move(Move::Drop)),
    ("hold", Key::Move(Move::Hold)),
    ("pause", Key::Pause),
    ("resume", Key::Resume),
];

impl Key {
    /// Surrounding white space and letter case do not matter.
    pub fn parse(text: &str) -> Option<Key> {
        let text = text.trim();
        KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, key)| key)
    }

    /// A timed player may also send `~left`, a repeat of a move.
    pub fn parse_timed(text: &str) -> Option<Key> {
        match text.strip_prefix('~') {
            Some(name) => Key::parse(name)?.repeated(),
            None => Key::parse(text),
        }
    }

    /// A repeat has the name of its key.
    pub fn name(self) -> &'static str {
        KEYS.iter().find(|(_, key)| *key == self.pressed()).map_or("", |(name, _)| name)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_repeat() {
            f.write_str("~")?;
        }
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::protocol::FromWatcher;

    proptest! {
        #![proptest_config(crate::rules::tests::seeded(500))]

        #[test]
        fn any_text_is_harmless(text in prop_oneof![any::<String>(), " ?(?i:left|cw|drop)s? ?", "\"?[+0-9a-g]{15,17}\"?"]) {
            let word = text.trim().to_ascii_lowercase();
            prop_assert_eq!(Key::parse(&text).map(|key| key.to_string()), KEYS.iter().any(|(name, _)| *name == word).then(|| word.clone()));
            if let Some(FromWatcher::Follow(id)) = FromWatcher::parse(&text) {
                prop_assert_eq!(id.to_string(), word.trim_matches('"'));
            }
        }
    }

    #[test]
    fn keys_ignore_case_and_surrounding_space() {
        for (name, key) in KEYS {
            assert_eq!(Key::parse(&format!(" \t{}\r\n", name.to_uppercase())), Some(key));
            assert_eq!(key.to_string(), name);
        }
    }

    #[test]
    fn near_misses_are_not_keys() {
        for text in
            ["", " ", "lef", "left left", "\"left\"", "le ft", "~left", "left\0", "ｌｅｆｔ", "{\"key\":\"left\"}"]
        {
            assert_eq!(Key::parse(text), None, "{text:?}");
        }
    }
}
