//! Each message of `/ws` and `/snoop`. A timed player sends [words](super::timed) in place of keys.

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::timed::ToTimed;
use super::{GameId, Update};
use crate::engine::Key;
use crate::rules::Ending;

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

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ToPlayer<'a> {
    Waiting(bool),
    Countdown(u8),
    Sync(u32),
    /// A change in the opponent's game.
    Other(&'a Update),
    /// A change in the player's own game.
    #[serde(untagged)]
    Update(&'a Update),
    #[serde(untagged)]
    Timed(&'a ToTimed),
}

impl ToPlayer<'_> {
    /// How it ends the game, if it does.
    pub fn event(&self) -> Option<Event> {
        match self {
            ToPlayer::Update(update) => update.event,
            ToPlayer::Timed(message) => message.state.as_ref()?.event,
            _ => None,
        }
    }

    pub fn is_last(&self) -> bool {
        self.event().is_some()
    }
}

#[derive(Debug, PartialEq)]
pub enum FromWatcher {
    List,
    Follow(GameId),
}

impl FromWatcher {
    pub fn parse(text: &str) -> Option<FromWatcher> {
        match text.trim() {
            "?" => Some(FromWatcher::List),
            id => id.parse().ok().or_else(|| serde_json::from_str(id).ok()).map(FromWatcher::Follow),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ToWatcher<'a> {
    Alive(Vec<GameId>),
    Error(&'static str),
    #[serde(untagged)]
    Update(&'a Update),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    #[serde(rename = "gameover")]
    GameOver,
    /// A sprint reached its goal.
    Finished,
    Win,
    OpponentLeft,
    /// The link to another server was lost, or a party has sent the player away.
    Aborted,
    /// The player has gone. Watchers get this, and a timed player who was away for too long.
    Left,
}

impl From<Ending> for Event {
    fn from(ending: Ending) -> Event {
        match ending {
            Ending::ToppedOut => Event::GameOver,
            Ending::Finished => Event::Finished,
        }
    }
}
