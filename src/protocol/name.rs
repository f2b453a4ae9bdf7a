//! A player's name. By itself it proves nothing.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use unicode_normalization::UnicodeNormalization;

use super::text::serde_as_text;

const MAX_CHARACTERS: usize = 20;

/// It is held inline, so that a game's state can still be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(ArrayString<{ 4 * MAX_CHARACTERS }>);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadName {
    #[error("it has nothing to read")]
    Blank,
    #[error("it is longer than {MAX_CHARACTERS} characters")]
    TooLong,
    #[error("it holds the control character U+{0:04X}")]
    Control(u32),
    #[error("it is not UTF-8")]
    NotUtf8,
}

impl Name {
    pub const FORMAT: &str = "1 to 20 characters, with no control or direction-changing ones";

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in letter case. The way through upper case joins ß with ss, and ς with σ.
    pub fn key(&self) -> String {
        self.0.to_lowercase().to_uppercase().to_lowercase().nfc().collect()
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Name, BadName> {
        // Keyboards differ in whether an accent is a character of its own.
        let name: String = text.trim().nfc().collect();
        if let Some(control) = name.chars().find(|&character| is_control(character)) {
            return Err(BadName::Control(control.into()));
        }
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(BadName::NotUtf8);
        }
        let name = without_invisible_ends(&name);
        if name.is_empty() {
            return Err(BadName::Blank);
        }
        let fits = name.chars().count() <= MAX_CHARACTERS;
        ArrayString::from(name).ok().filter(|_| fits).map(Name).ok_or(BadName::TooLong)
    }
}

/// Such ends would make a second name that looks exactly like the first.
fn without_invisible_ends(text: &str) -> &str {
    let text = text.trim_start_matches(is_invisible);
    let visible = text.trim_end_matches(is_invisible);
    // A last emoji or ideograph keeps what chooses its form.
    let has_forms = visible.ends_with(|last: char| !last.is_ascii() && !last.is_lowercase() && !last.is_uppercase());
    let dropped = text[visible.len()..].trim_start_matches(|next| has_forms && chooses_form(next));
    &text[..text.len() - dropped.len()]
}

/// With Unicode's own line breaks, and all that changes the direction of the text around it.
fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Persian and emoji need the joiners among these inside a name.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}')
        || matches!(character, '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180e}' | '\u{200b}'..='\u{200d}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}')
        || chooses_form(character)
}

/// Variation selectors, and the tags that spell a flag.
fn chooses_form(character: char) -> bool {
    matches!(character, '\u{180b}'..='\u{180d}' | '\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_text!(Name);

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, BadName> {
        text.parse().map(|name: Name| name.to_string())
    }

    #[test]
    fn a_name_is_twenty_characters_of_any_script() {
        for name in ["a", "O'Brien, <b>", "李雷", "می\u{200c}خواهم", "👩\u{200d}💻", &"𝒜".repeat(20)] {
            assert_eq!(read(&format!(" {name}\r\n")).as_deref(), Ok(name));
        }
        assert_eq!(read(&"e\u{301}".repeat(20)), Ok("é".repeat(20)));
        assert_eq!(read(&"a".repeat(21)), Err(BadName::TooLong));
    }

    #[test]
    fn what_would_hide_or_disturb_a_line_is_refused() {
        assert_eq!(["", " ", "\u{200b}\u{3164}"].map(read), [const { Err(BadName::Blank) }; 3]);
        for control in ['\0', '\n', '\u{1b}', '\u{85}', '\u{200f}', '\u{2028}', '\u{202e}', '\u{2067}'] {
            assert_eq!(read(&format!("a{control}b")), Err(BadName::Control(control.into())));
        }
    }

    #[test]
    fn a_name_has_no_invisible_ends() {
        for text in ["\u{feff}Bob", "Bob\u{200b}", "\u{3164} Bob \u{2060}", "Bob\u{fe0f}", "\u{ad}Bob\u{e0041}"] {
            assert_eq!(read(text).as_deref(), Ok("Bob"), "{text:?}");
        }
        for name in ["I ❤\u{fe0f}", "葛\u{e0100}", "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}"] {
            assert_eq!(read(&format!("{name}\u{feff}")).as_deref(), Ok(name));
        }
    }

    #[test]
    fn letter_case_makes_no_other_name() {
        let key = |text: &str| text.parse::<Name>().unwrap().key();
        for (one, other) in [("Ada", "aDA"), ("Straße", "STRASSE"), ("ẞ", "ss"), ("ΟΔΟΣ", "οδοσ"), ("É", "e\u{301}")]
        {
            assert_eq!(key(one), key(other));
        }
        assert_ne!(key("é"), key("e"));
    }
}
