//! The parameters of `/ws`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::arena::bot::Level;
use crate::game::Options;
use crate::lobby::rooms::Room;
use crate::rules::srs::MAX_LEVEL;
use crate::rules::{Board, Ruleset, TileList};

/// Each parameter and what it accepts.
const PARAMETERS: [(&str, &str); 10] = [
    ("tiles", TileList::FORMAT),
    ("seed", "a whole number from 0 to 18446744073709551615"),
    ("gravity", "on or off"),
    ("board", "up to 20 rows joined by /, each 10 of . (empty), X (filled) or a letter OITLJSZ, and none full"),
    ("extras", "on or off"),
    ("rules", "classic or srs"),
    ("level", "a whole number from 1 to 20"),
    ("goal", "a whole number from 1 to 1000"),
    ("room", "1 to 32 letters, digits, - or _"),
    ("bot", "easy, normal or hard"),
];
const SOLO_ONLY: [&str; 6] = ["tiles", "seed", "board", "gravity", "level", "goal"];

/// The game that a client asks for.
#[derive(Debug)]
pub struct Query {
    pub tiles: Option<TileList>,
    pub seed: Option<u64>,
    pub board: Board,
    pub ruleset: Ruleset,
    pub level: u8,
    pub goal: Option<u32>,
    pub options: Options,
    pub opponent: Option<Opponent>,
}

#[derive(Debug)]
pub enum Opponent {
    Room(Room),
    Bot(Level),
}

/// One line that names the parameter and what it accepts.
#[derive(Debug)]
pub struct BadQuery(String);

impl IntoResponse for BadQuery {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, self.0 + "\n").into_response()
    }
}

impl Query {
    pub fn parse(text: &str) -> Result<Query, BadQuery> {
        let given = Given::decode(text)?;
        let ruleset = given.read("rules", ruleset)?.unwrap_or(Ruleset::Classic);
        let room = given.read("room", room_name)?.map(|name| Opponent::Room(Room { name, ruleset }));
        let query = Query {
            opponent: room.or(given.read("bot", bot_level)?.map(Opponent::Bot)),
            tiles: given.read("tiles", str::parse)?,
            seed: given.read("seed", |text| number(text, 0..=u64::MAX))?,
            ruleset,
            level: given.read("level", |text| number(text, 1..=MAX_LEVEL))?.unwrap_or(1),
            goal: given.read("goal", |text| number(text, 1..=1000))?,
            board: given.read("board", str::parse)?.unwrap_or_default(),
            options: Options {
                gravity: given.read("gravity", switch)?.unwrap_or(true),
                extras: given.read("extras", switch)?.unwrap_or(ruleset == Ruleset::Srs),
            },
        };
        given.refuse_both("tiles", "seed", "give a list of pieces or a seed for random ones")?;
        given.refuse_both("room", "bot", "play a person or the bot")?;
        for (solo, versus) in SOLO_ONLY.into_iter().flat_map(|solo| [(solo, "room"), (solo, "bot")]) {
            given.refuse_both(solo, versus, "a match accepts only rules and extras")?;
        }
        if ruleset == Ruleset::Srs && !query.options.extras {
            return Err(BadQuery("rules=srs cannot go with extras=off: it accepts only extras=on".into()));
        }
        match ["level", "goal"].into_iter().find(|name| given.value(name).is_some()) {
            Some(name) if ruleset != Ruleset::Srs => Err(BadQuery(format!("{name} is accepted only with rules=srs"))),
            _ => Ok(query),
        }
    }
}

/// Known parameters, each at most once, with their values trimmed and in lower case.
struct Given(Vec<(&'static str, String)>);

impl Given {
    fn decode(text: &str) -> Result<Given, BadQuery> {
        let mut given = Given(Vec::new());
        for (name, value) in form_urlencoded::parse(text.as_bytes()) {
            let (name, value) = (name.trim(), value.trim());
            if name.is_empty() && value.is_empty() {
                continue;
            }
            let Some(&(name, accepts)) = PARAMETERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
                let known = PARAMETERS.map(|(name, _)| name).join(", ");
                return Err(BadQuery(format!("unknown parameter {}; /ws accepts {known}", quoted(name))));
            };
            if given.value(name).is_some() {
                return Err(BadQuery(format!("{name} is repeated; give it once, as {accepts}")));
            }
            given.0.push((name, value.to_ascii_lowercase()));
        }
        Ok(given)
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| *given == name).map(|(_, value)| value.as_str())
    }

    fn read<T, E: Display>(&self, name: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>, BadQuery> {
        self.value(name).map(parse).transpose().map_err(|cause| {
            let accepts = PARAMETERS.iter().find(|(known, _)| *known == name).map_or("", |(_, accepts)| accepts);
            BadQuery(format!("bad {name}: {cause}; it accepts {accepts}"))
        })
    }

    fn refuse_both(&self, one: &str, other: &str, advice: &str) -> Result<(), BadQuery> {
        match (self.value(one), self.value(other)) {
            (Some(_), Some(_)) => Err(BadQuery(format!("{one} cannot go with {other}: {advice}"))),
            _ => Ok(()),
        }
    }
}

fn switch(text: &str) -> Result<bool, String> {
    match text {
        "on" | "true" | "1" => Ok(true),
        "off" | "false" | "0" => Ok(false),
        _ => Err(not(text)),
    }
}

fn number<T: FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| not(text))
}

fn ruleset(text: &str) -> Result<Ruleset, String> {
    match text {
        "classic" => Ok(Ruleset::Classic),
        "srs" => Ok(Ruleset::Srs),
        _ => Err(not(text)),
    }
}

fn room_name(text: &str) -> Result<String, String> {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    if (1..=32).contains(&text.len()) && text.chars().all(allowed) { Ok(text.into()) } else { Err(not(text)) }
}

fn bot_level(text: &str) -> Result<Level, String> {
    match text {
        "easy" => Ok(Level::Easy),
        "normal" => Ok(Level::Normal),
        "hard" => Ok(Level::Hard),
        _ => Err(not(text)),
    }
}

fn not(text: &str) -> String {
    format!("got {}", quoted(text))
}

/// Short and escaped, so that a client's text cannot break the line.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
