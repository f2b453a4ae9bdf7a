//! Names that look alike.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::name::is_invisible;
use super::party::MAX_MEMBERS;
use super::{Level, Name};

/// A name's two skeletons of UTS 39: one taken after case folding, and one before. Neither is enough alone, since `I`
/// resembles `l` but folds to `i`. The database holds them, so a change here needs a migration.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Likeness(pub [String; 2]);

impl Likeness {
    pub fn resembles(&self, other: &Likeness) -> bool {
        self.0.iter().zip(&other.0).any(|(one, other)| one == other)
    }
}

impl Name {
    /// A name that somebody asks to be known by. An error is a whole line.
    pub fn chosen(text: &str) -> Result<Name, String> {
        let name: Name = text.parse().map_err(|cause| format!("bad name: {cause}; it accepts {}", Name::FORMAT))?;
        if name.is_a_bots() { Err("bad name: it is a built-in bot's, or looks like one".into()) } else { Ok(name) }
    }

    /// A name that somebody asks to own.
    pub fn to_own(text: &str) -> Result<Name, String> {
        let name = Name::chosen(text)?;
        // Browsers resolve these two in an address, so their profiles could not be reached.
        if matches!(name.as_str(), "." | "..") { Err("bad name: no address can hold it".into()) } else { Ok(name) }
    }

    pub fn likeness(&self) -> Likeness {
        let shows = |&character: &char| character.is_whitespace() || !is_invisible(character);
        let visible: String = self.as_str().nfkc().filter(shows).collect();
        // A page shows several spaces as one.
        let text = visible.split_whitespace().collect::<Vec<_>>().join(" ");
        Likeness([skeleton(&fold(text.chars())).collect(), fold(skeleton(&text))])
    }

    pub fn looks_like(&self, other: Name) -> bool {
        self.likeness().resembles(&other.likeness())
    }

    /// Whether it looks like the name of a built-in bot, in a duel or in a party.
    pub fn is_a_bots(&self) -> bool {
        static BOTS: LazyLock<Vec<Likeness>> = LazyLock::new(|| {
            let numbers = (2..=MAX_MEMBERS + 1).map(|number| format!("{number} ")).chain([String::new()]);
            let levels = [Level::Easy, Level::Normal, Level::Hard, Level::Expert];
            let names = numbers.flat_map(|number| levels.map(|level| format!("Bot {number}({level})")));
            names.filter_map(|name| Some(name.parse::<Name>().ok()?.likeness())).collect()
        });
        let likeness = self.likeness();
        likeness.0.iter().any(|form| form.ends_with(')')) && BOTS.iter().any(|bot| bot.resembles(&likeness))
    }
}

/// Letter by letter, so that a last σ is no other letter.
fn fold(text: impl Iterator<Item = char>) -> String {
    text.flat_map(char::to_lowercase).flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfd().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alike(one: &str, other: &str) -> bool {
        one.parse::<Name>().unwrap().looks_like(other.parse().unwrap())
    }

    #[test]
    fn case_script_width_and_invisible_characters_make_no_other_name() {
        for other in ["ADA", "\u{410}da", "\u{ff21}da", "A\u{200b}da", "A\u{ad}d\u{fe0f}a", "𝐀𝐝𝐚"] {
            assert!(alike("Ada", other), "{other:?}");
        }
        for (one, other) in [("Bob", "B0b"), ("Alice", "AIice"), ("Ian", "ian"), ("ΟΔΟΣ", "οδος"), ("A  L", "a\u{a0}l")]
        {
            assert!(alike(one, other), "{one} {other}");
        }
        for (one, other) in [("Ada", "Adam"), ("Ada L", "AdaL"), ("René", "Rene"), ("Ali", "All"), ("李雷", "李蕾")]
        {
            assert!(!alike(one, other), "{one} {other}");
        }
    }

    #[test]
    fn nobody_chooses_the_name_of_a_bot() {
        for name in ["Bot (hard)", "b0t (EASY)", "Bot 2 (normal)", "Bot 101 (expert)", "Bot （hard）"] {
            assert!(Name::chosen(name).is_err(), "{name}");
        }
        for name in ["Bot", "hard", "Bot (mine)", "Ada (hard)"] {
            assert!(Name::chosen(name).is_ok(), "{name}");
        }
    }
}
