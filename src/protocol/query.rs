//! Reads a query, and says what is wrong with a bad one.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Name;
use crate::engine::{BotSpeed, MatchTerms, Pace};
use crate::rules::{Ruleset, TileList};

/// Each parameter of a route, and what it accepts.
pub type Parameters = &'static [(&'static str, &'static str)];

pub const RULES: (&str, &str) = ("rules", "classic or srs");
pub const SEED: (&str, &str) = ("seed", "a whole number from 0 to 18446744073709551615");
pub const PACE: (&str, &str) = ("pace", "a whole number of pieces a second, from 1 to 20");
pub const PPS: (&str, &str) = ("pps", "a built-in bot's pieces a second, from 0.1 to 5");
pub const TERMS: (&str, &str) = ("terms", "plain or league");

pub const BOT_LEVELS: &str = "easy, normal, hard or expert";

pub const WS_PARAMETERS: Parameters = &[
    ("tiles", TileList::FORMAT),
    SEED,
    ("gravity", "on or off"),
    (
        "board",
        "up to 20 rows (40 with rules=srs) joined by /, each 10 of . (empty), X or # (filled) or a letter OITLJSZ, and none full",
    ),
    ("extras", "on or off"),
    RULES,
    ("level", "a whole number from 1 to 20"),
    ("goal", "a whole number from 1 to 1000"),
    ("cheese", "a whole number of rows from 1 to 1000"),
    ("seconds", "a whole number from 1 to 3600"),
    ("rise", "a whole number of milliseconds from 100 to 60000"),
    ("hold", "a shape, as a code 1 to 7 or a letter OITLJSZ"),
    ("room", "1 to 32 letters, digits, - or _"),
    ("bot", BOT_LEVELS),
    ("party", "the code of a party"),
    ("ticket", "what a party's lobby gave the page, with party"),
    PACE,
    TERMS,
    PPS,
    ("name", Name::FORMAT),
    ("key", "a player's key"),
    ("record", "on or off"),
    ("timed", "on or off"),
    ("rejoin", "the token of a timed game"),
    ("engine", "the version of the page's engine, with timed=on"),
];

/// One line that names the parameter and what it accepts.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadQuery(pub(super) String);

/// Known parameters, each at most once, with their values trimmed. All but a name are in lower case.
pub struct Given {
    known: Parameters,
    values: Vec<(&'static str, String)>,
}

impl Given {
    pub fn decode(text: &str, route: &str, known: Parameters) -> Result<Given, BadQuery> {
        let mut given = Given { known, values: Vec::new() };
        for (name, value) in form_urlencoded::parse(text.as_bytes()) {
            let (name, value) = (name.trim(), value.trim());
            if name.is_empty() && value.is_empty() {
                continue;
            }
            let Some(&(name, accepts)) = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
                let known = known.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
                return Err(BadQuery(format!("unknown parameter {}; {route} accepts {known}", quoted(name))));
            };
            if given.value(name).is_some() {
                return Err(BadQuery(format!("{name} is repeated; give it once, as {accepts}")));
            }
            given.values.push((name, if name == "name" { value.into() } else { value.to_ascii_lowercase() }));
        }
        Ok(given)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(given, _)| *given == name).map(|(_, value)| value.as_str())
    }

    pub fn read<T, E: Display>(&self, name: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>, BadQuery> {
        self.value(name).map(parse).transpose().map_err(|cause| self.bad(name, &cause))
    }

    pub(super) fn bad(&self, name: &str, cause: &dyn Display) -> BadQuery {
        let accepts = self.known.iter().find(|(known, _)| *known == name).map_or("", |(_, accepts)| accepts);
        BadQuery(format!("bad {name}: {cause}; it accepts {accepts}"))
    }

    pub fn refuse_both(&self, one: &str, other: &str, advice: &str) -> Result<(), BadQuery> {
        match (self.value(one), self.value(other)) {
            (Some(_), Some(_)) => Err(BadQuery(format!("{one} cannot go with {other}: {advice}"))),
            _ => Ok(()),
        }
    }
}

pub fn switch(text: &str) -> Result<bool, String> {
    match text {
        // A bare name has the empty value.
        "on" | "true" | "yes" | "y" | "1" | "" => Ok(true),
        "off" | "false" | "no" | "n" | "0" => Ok(false),
        _ => Err(not(text)),
    }
}

pub fn number<T: FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| not(text))
}

pub fn ruleset(text: &str) -> Result<Ruleset, String> {
    match text {
        "classic" => Ok(Ruleset::Classic),
        "srs" | "modern" | "guideline" => Ok(Ruleset::Srs),
        _ => Err(not(text)),
    }
}

pub fn terms(text: &str) -> Result<MatchTerms, String> {
    match text {
        "plain" => Ok(MatchTerms::Plain),
        "league" => Ok(MatchTerms::League),
        _ => Err(not(text)),
    }
}

pub fn seed(text: &str) -> Result<u64, String> {
    number(text, 0..=u64::MAX)
}

pub fn pace(text: &str) -> Result<Pace, String> {
    text.parse().ok().and_then(Pace::new).ok_or_else(|| not(text))
}

pub fn pps(text: &str) -> Result<BotSpeed, String> {
    text.parse().ok().and_then(BotSpeed::new).ok_or_else(|| not(text))
}

pub fn not(text: &str) -> String {
    format!("got {}", quoted(text))
}

/// Short and escaped, so that someone else's text cannot break a line of ours.
pub fn quoted(text: &str) -> String {
    format!("{:?}", without_secrets(text).chars().take(40).collect::<String>())
}

/// Hides what may be a key or a token in the wrong place: 32 hex digits or more, with both letters and numbers.
pub fn without_secrets(mut text: &str) -> String {
    let mut shown = String::new();
    while let Some(first) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_hexdigit).count();
        let (run, rest) = text.split_at(digits.max(first.len_utf8()));
        let letters = run.bytes().filter(u8::is_ascii_alphabetic).count();
        shown += if digits >= 32 && (1..digits).contains(&letters) { "(secret)" } else { run };
        text = rest;
    }
    shown
}
