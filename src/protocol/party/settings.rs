//! A party's settings, as JSON gives and shows them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::denial::MAX_MEMBERS;
use crate::protocol::query::{
    Given, PACE, PPS, Parameters, RULES, SEED, TERMS, not, number, pace, pps, ruleset, seed, terms,
};
use crate::protocol::request::check_terms;
use crate::protocol::{BadQuery, Terms};
use crate::rules::Ruleset;

const SETTINGS: Parameters = &[
    RULES,
    TERMS,
    ("wins", "a whole number from 1 to 99"),
    ("players", "a whole number from 2 to 100"),
    SEED,
    PACE,
    PPS,
    ("locked", "true or false"),
    ("names", "free, generated or players"),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Names {
    Free,
    /// The party makes them up.
    Generated,
    /// A member needs a player's key.
    Players,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Settings {
    #[serde(flatten)]
    pub terms: Terms,
    /// The rounds that win a series.
    pub wins: u8,
    /// How many must be ready for a round to start by itself. `None` is all.
    pub players: Option<usize>,
    /// Only members get in.
    pub locked: bool,
    pub names: Names,
}

impl TryFrom<Map<String, Value>> for Settings {
    type Error = BadQuery;

    fn try_from(given: Map<String, Value>) -> Result<Settings, BadQuery> {
        Settings::default().with(&given)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { terms: Terms::default(), wins: 1, players: None, locked: false, names: Names::Free }
    }
}

impl Settings {
    /// A setting that is missing stays as it is, and one that is `null` or empty goes back to its default. A number may
    /// come as text, since JavaScript's own numbers cannot hold every seed.
    pub fn with(mut self, changes: &Map<String, Value>) -> Result<Settings, BadQuery> {
        let text = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let pairs = changes.iter().map(|(name, value)| (name, text(value)));
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        let given = Given::decode(&query, "a party", SETTINGS)?;
        let default = Settings::default();
        change(&given, "rules", &mut self.terms.ruleset, default.terms.ruleset, ruleset)?;
        // Whoever asks only for classic rules does not mean to keep the league's terms.
        if self.terms.ruleset == Ruleset::Classic {
            self.terms.kind = None;
        }
        change(&given, "terms", &mut self.terms.kind, None, |text| terms(text).map(Some))?;
        check_terms(self.terms)?;
        change(&given, "wins", &mut self.wins, default.wins, |text| number(text, 1..=99))?;
        change(&given, "players", &mut self.players, None, |text| number(text, 2..=MAX_MEMBERS).map(Some))?;
        change(&given, "seed", &mut self.terms.seed, None, |text| seed(text).map(Some))?;
        change(&given, "pace", &mut self.terms.pace, None, |text| pace(text).map(Some))?;
        change(&given, "pps", &mut self.terms.pps, None, |text| pps(text).map(Some))?;
        change(&given, "locked", &mut self.locked, default.locked, |text| text.parse().map_err(|_| not(text)))?;
        change(&given, "names", &mut self.names, default.names, |text| text.parse().map_err(|_| not(text)))?;
        Ok(self)
    }

    /// For a page, whose numbers cannot hold every seed.
    pub fn with_seed_as_text(self) -> Value {
        let mut settings = json!(self);
        settings["seed"] = json!(self.terms.seed.map(|seed| seed.to_string()));
        settings
    }
}

fn change<T: Copy>(
    given: &Given,
    name: &str,
    setting: &mut T,
    default: T,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<(), BadQuery> {
    *setting = given.read(name, |text| if text.is_empty() { Ok(default) } else { parse(text) })?.unwrap_or(*setting);
    Ok(())
}
