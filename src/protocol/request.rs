//! What a client asks of `/ws`.

use std::str::FromStr;

use super::query::{BadQuery, Given, WS_PARAMETERS, not, switch};
use super::{Name, Token};
use crate::arena::bot::Level;
use crate::engine::{Pieces, Setup};
use crate::rules::Ruleset;

const SOLO_ONLY: [&str; 7] = ["tiles", "seed", "board", "gravity", "level", "goal", "hold"];

#[derive(Debug)]
pub enum Request {
    Play(Box<NewGame>),
    /// `None` is text that cannot be a token.
    Rejoin(Option<Token>),
}

#[derive(Debug)]
pub struct NewGame {
    pub wanted: Wanted,
    pub name: Option<Name>,
    pub client: Client,
}

#[derive(Debug)]
pub enum Wanted {
    Solo { setup: Setup<Option<Pieces>>, record: bool },
    Versus(Opponent, Ruleset),
}

/// How the client plays.
#[derive(Debug)]
pub enum Client {
    Untimed {
        extras: bool,
    },
    Timed {
        /// The version of the engine that the client predicts with, if it does.
        engine: Option<String>,
    },
}

#[derive(Debug)]
pub enum Opponent {
    /// The next player who names this room.
    Room(String),
    Bot(Level),
}

impl FromStr for Request {
    type Err = BadQuery;

    fn from_str(text: &str) -> Result<Request, BadQuery> {
        let given = Given::decode(text, "/ws", WS_PARAMETERS)?;
        // A client may add its token to the address that it started with.
        if let Some(token) = given.value("rejoin") {
            return Ok(Request::Rejoin(token.to_string().try_into().ok()));
        }
        let (wanted, name, client) = (wanted(&given)?, given.read("name", str::parse)?, client(&given)?);
        Ok(Request::Play(Box::new(NewGame { wanted, name, client })))
    }
}

fn wanted(given: &Given) -> Result<Wanted, BadQuery> {
    let room = given.read("room", room_name)?.map(Opponent::Room);
    let bot = given.read("bot", bot_level)?.map(Opponent::Bot);
    given.refuse_both("room", "bot", "play a person or the bot")?;
    for (solo, versus) in SOLO_ONLY.into_iter().flat_map(|solo| [(solo, "room"), (solo, "bot")]) {
        given.refuse_both(solo, versus, "a match accepts only rules, name, extras and timed")?;
    }
    Ok(match room.or(bot) {
        Some(opponent) => Wanted::Versus(opponent, given.ruleset()?),
        None => Wanted::Solo { setup: given.setup()?, record: is_on(given, "record")? },
    })
}

fn client(given: &Given) -> Result<Client, BadQuery> {
    let (timed, engine) = (is_on(given, "timed")?, given.value("engine").map(String::from));
    let causes =
        [(timed, "timed=on"), (given.ruleset()? == Ruleset::Srs, "rules=srs"), (is_on(given, "record")?, "record=on")];
    let needs_extras = causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause));
    let extras = given.read("extras", switch)?.unwrap_or(needs_extras.is_some());
    if let Some(cause) = needs_extras.filter(|_| !extras) {
        return Err(BadQuery(format!("{cause} cannot go with extras=off: it accepts only extras=on")));
    }
    if engine.is_some() && !timed {
        return Err(BadQuery("engine is accepted only with timed=on".into()));
    }
    Ok(if timed { Client::Timed { engine } } else { Client::Untimed { extras } })
}

fn is_on(given: &Given, name: &str) -> Result<bool, BadQuery> {
    Ok(given.read(name, switch)?.unwrap_or(false))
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
