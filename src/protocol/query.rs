//! The parameters of `/ws`. A replay file writes a setup in the same form.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Token, quoted};
use crate::arena::bot::Level;
use crate::engine::{Mode, Pieces, Setup};
use crate::rules::srs::MAX_LEVEL;
use crate::rules::{Board, Ruleset, TileList};

/// Each parameter and what it accepts.
const PARAMETERS: [(&str, &str); 13] = [
    ("tiles", TileList::FORMAT),
    ("seed", "a whole number from 0 to 18446744073709551615"),
    ("gravity", "on or off"),
    ("board", "up to 20 rows joined by /, each 10 of . (empty), X or # (filled) or a letter OITLJSZ, and none full"),
    ("extras", "on or off"),
    ("rules", "classic or srs"),
    ("level", "a whole number from 1 to 20"),
    ("goal", "a whole number from 1 to 1000"),
    ("room", "1 to 32 letters, digits, - or _"),
    ("bot", "easy, normal or hard"),
    ("timed", "on or off"),
    ("rejoin", "the token of a timed game"),
    ("engine", "the version of the page's engine, with timed=on"),
];
const SOLO_ONLY: [&str; 6] = ["tiles", "seed", "board", "gravity", "level", "goal"];

/// What a client asks for.
#[derive(Debug)]
pub enum Request {
    Untimed {
        game: Wanted,
        extras: bool,
    },
    Timed {
        game: Wanted,
        /// The version of the engine that the client predicts with, if it does.
        engine: Option<String>,
    },
    /// `None` is text that cannot be a token.
    Rejoin(Option<Token>),
}

#[derive(Debug)]
pub enum Wanted {
    Solo(Setup<Option<Pieces>>),
    Versus(Opponent, Ruleset),
}

#[derive(Debug)]
pub enum Opponent {
    /// The next player who names this room.
    Room(String),
    Bot(Level),
}

/// One line that names the parameter and what it accepts.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadQuery(String);

impl FromStr for Request {
    type Err = BadQuery;

    fn from_str(text: &str) -> Result<Request, BadQuery> {
        let given = Given::decode(text)?;
        // A client may add its token to the address that it started with.
        if let Some(token) = given.value("rejoin") {
            return Ok(Request::Rejoin(token.to_string().try_into().ok()));
        }
        let ruleset = given.read("rules", ruleset)?.unwrap_or(Ruleset::Classic);
        let room = given.read("room", room_name)?.map(Opponent::Room);
        let bot = given.read("bot", bot_level)?.map(Opponent::Bot);
        let list = given.read("tiles", str::parse)?.map(Pieces::List);
        let seed = given.read("seed", |text| number(text, 0..=u64::MAX))?.map(Pieces::Seed);
        let level = given.read("level", |text| number(text, 1..=MAX_LEVEL))?.unwrap_or(1);
        let goal = given.read("goal", |text| number(text, 1..=1000))?;
        let board = given.read("board", str::parse)?.unwrap_or_default();
        let gravity = given.read("gravity", switch)?.unwrap_or(true);
        let timed = given.read("timed", switch)?.unwrap_or(false);
        let engine = given.value("engine").map(String::from);
        let needs_extras = timed.then_some("timed=on").or((ruleset == Ruleset::Srs).then_some("rules=srs"));
        let extras = given.read("extras", switch)?.unwrap_or(needs_extras.is_some());

        given.refuse_both("tiles", "seed", "give a list of pieces or a seed for random ones")?;
        given.refuse_both("room", "bot", "play a person or the bot")?;
        for (solo, versus) in SOLO_ONLY.into_iter().flat_map(|solo| [(solo, "room"), (solo, "bot")]) {
            given.refuse_both(solo, versus, "a match accepts only rules, extras and timed")?;
        }
        if let Some(cause) = needs_extras.filter(|_| !extras) {
            return Err(BadQuery(format!("{cause} cannot go with extras=off: it accepts only extras=on")));
        }
        if engine.is_some() && !timed {
            return Err(BadQuery("engine is accepted only with timed=on".into()));
        }
        let mode = match (ruleset, ["level", "goal"].into_iter().find(|name| given.value(name).is_some())) {
            (Ruleset::Srs, _) => Mode::Srs { level, goal },
            (Ruleset::Classic, None) => Mode::Classic,
            (Ruleset::Classic, Some(name)) => return Err(BadQuery(format!("{name} is accepted only with rules=srs"))),
        };
        let game = match room.or(bot) {
            Some(opponent) => Wanted::Versus(opponent, ruleset),
            None => Wanted::Solo(Setup { mode, pieces: list.or(seed), board, gravity }),
        };
        Ok(if timed { Request::Timed { game, engine } } else { Request::Untimed { game, extras } })
    }
}

impl FromStr for Setup {
    type Err = BadQuery;

    fn from_str(text: &str) -> Result<Setup, BadQuery> {
        let (Request::Untimed { game: Wanted::Solo(setup), .. } | Request::Timed { game: Wanted::Solo(setup), .. }) =
            text.parse()?
        else {
            return Err(BadQuery("a setup holds only what decides one game, so never room, bot or rejoin".into()));
        };
        let pieces = setup.pieces.clone().ok_or(BadQuery("a setup needs seed or tiles".into()))?;
        Ok(setup.with_pieces(pieces))
    }
}

/// The shortest query that starts this game.
impl Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.mode != Mode::Classic {
            f.write_str("rules=srs&")?;
        }
        match &self.pieces {
            Pieces::Seed(seed) => write!(f, "seed={seed}")?,
            Pieces::List(list) => write!(f, "tiles={list}")?,
        }
        if let Mode::Srs { level: level @ 2.., .. } = self.mode {
            write!(f, "&level={level}")?;
        }
        if let Mode::Srs { goal: Some(goal), .. } = self.mode {
            write!(f, "&goal={goal}")?;
        }
        if !self.gravity {
            f.write_str("&gravity=off")?;
        }
        if self.board != Board::default() {
            write!(f, "&board={}", self.board)?;
        }
        Ok(())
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
        // A bare name has the empty value.
        "on" | "true" | "yes" | "y" | "1" | "" => Ok(true),
        "off" | "false" | "no" | "n" | "0" => Ok(false),
        _ => Err(not(text)),
    }
}

fn number<T: FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| not(text))
}

fn ruleset(text: &str) -> Result<Ruleset, String> {
    match text {
        "classic" => Ok(Ruleset::Classic),
        "srs" | "modern" | "guideline" => Ok(Ruleset::Srs),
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
        "normal" | "medium" => Ok(Level::Normal),
        "hard" => Ok(Level::Hard),
        _ => Err(not(text)),
    }
}

fn not(text: &str) -> String {
    format!("got {}", quoted(text))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::engine::Setup;
    use crate::engine::tests::any_setup;

    proptest! {
        #![proptest_config(crate::rules::tests::seeded(200))]

        #[test]
        fn a_setup_reads_back_from_its_query(setup in any_setup()) {
            prop_assert_eq!(setup.to_string().parse::<Setup>().unwrap(), setup);
        }
    }
}
