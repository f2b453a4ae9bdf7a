//! What a client asks of `/ws`.

use std::str::FromStr;

use super::query::{BadQuery, Given, WS_PARAMETERS, not, pace, pps, seed, switch, terms};
use super::{Identity, Level, Token};
use crate::engine::{Pace, Pieces, Setup, Terms};
use crate::rules::Ruleset;

const SOLO_ONLY: [&str; 9] = ["tiles", "board", "gravity", "level", "goal", "cheese", "seconds", "rise", "hold"];

#[derive(Debug)]
pub enum Request {
    Play(Box<NewGame>),
    Party(Box<PartyGame>),
    /// `None` is text that cannot be a token.
    Rejoin(Option<Token>),
}

#[derive(Debug)]
pub struct NewGame {
    pub wanted: Wanted,
    /// Unowned, until the server has looked at the key and the name.
    pub identity: Option<Identity>,
    pub client: Client,
}

/// A place in a party's next round. The code and the ticket are unchecked, since a malformed one is just as unknown.
#[derive(Debug)]
pub struct PartyGame {
    pub code: String,
    pub ticket: Option<String>,
    /// Unowned, until the server has looked at the key and the name.
    pub identity: Option<Identity>,
    pub client: Client,
}

#[derive(Debug)]
pub enum Wanted {
    Solo { setup: Setup<Option<Pieces>>, record: bool, pace: Option<Pace> },
    Versus(Opponent, Terms),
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
        let identity = name.map(Identity::unowned);
        Ok(match (given.value("party").map(String::from), given.value("ticket").map(String::from)) {
            (Some(code), ticket) => Request::Party(Box::new(PartyGame { code, ticket, identity, client })),
            (None, Some(_)) => return Err(BadQuery("ticket is accepted only with party".into())),
            (None, None) => Request::Play(Box::new(NewGame { wanted, identity, client })),
        })
    }
}

fn wanted(given: &Given) -> Result<Wanted, BadQuery> {
    let room = given.read("room", room_name)?.map(Opponent::Room);
    let bot = given.read("bot", bot_level)?.map(Opponent::Bot);
    given.refuse_both("room", "bot", "play a person or the bot")?;
    for (solo, versus) in SOLO_ONLY.into_iter().flat_map(|solo| [(solo, "room"), (solo, "bot"), (solo, "party")]) {
        given.refuse_both(
            solo,
            versus,
            "a match accepts only rules, terms, seed, pace, pps, name, extras and timed",
        )?;
    }
    for other in ["room", "bot"] {
        given.refuse_both(other, "party", "give only one of room, bot and party")?;
    }
    for setting in ["rules", "terms", "seed", "pace", "pps"] {
        given.refuse_both(setting, "party", "a party takes rules, terms, seed, pace and pps from its settings")?;
    }
    let terms = Terms {
        ruleset: given.ruleset()?,
        kind: given.read("terms", terms)?,
        seed: given.read("seed", seed)?,
        pace: given.read("pace", pace)?,
        pps: given.read("pps", pps)?,
        by_turns: false,
    };
    if terms.pps.is_some() && bot.is_none() {
        return Err(BadQuery("pps is accepted only with bot".into()));
    }
    check_terms(terms)?;
    Ok(match room.or(bot) {
        Some(opponent) => Wanted::Versus(opponent, terms),
        None => Wanted::Solo { setup: solo(given)?, record: is_on(given, "record")?, pace: terms.pace },
    })
}

/// A replay's setup may have more: it can be a match's, or that of a game whose time passed in turns.
fn solo(given: &Given) -> Result<Setup<Option<Pieces>>, BadQuery> {
    if given.value("terms").is_some() {
        return Err(BadQuery("terms is accepted only with room or bot".into()));
    }
    let setup = given.setup()?;
    match setup.goal.parameter() {
        Some((name, _)) if setup.goal.needs_clock() && !setup.gravity => {
            Err(BadQuery(format!("{name} cannot go with gravity=off: it needs a clock")))
        }
        _ => Ok(setup),
    }
}

pub fn check_terms(terms: Terms) -> Result<(), BadQuery> {
    if terms.is_league() && terms.ruleset != Ruleset::Srs {
        return Err(BadQuery("terms=league is accepted only with rules=srs".into()));
    }
    Ok(())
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

pub fn bot_level(text: &str) -> Result<Level, String> {
    text.parse().map_err(|_| not(text))
}
