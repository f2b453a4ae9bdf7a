//! What a player gets on `/ws`, and the messages of `/snoop`.

use serde::Serialize;

use super::timed::ToTimed;
use super::{Event, GameId, Update};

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
