//! All that a party knows. What serde writes of it outlives the server; a change of that needs a new version.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::host::Host;
use super::input::{ConnectionId, Effect, Situation};
use super::members::{MemberId, Members};
use super::secret::Key;
use super::series::Series;
use crate::protocol::party::{Phase, Settings, You};
use crate::protocol::{GameId, Token};
use crate::rules::Millis;

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Party {
    pub(super) version: u32,
    /// Public, unlike the code.
    pub id: GameId,
    pub(super) settings: Settings,
    pub(super) members: Members,
    pub(super) host: Host,
    pub(super) series: Series,
    #[serde(skip)]
    pub(super) live: Live,
}

/// What ends with the server.
#[derive(Default)]
pub struct Live {
    pub now: Millis,
    pub situation: Situation,
    pub pages: BTreeMap<ConnectionId, Page>,
    pub phase: Phase,
    /// The players of the latest round, by seat.
    pub seats: Vec<MemberId>,
    /// The seats of its built-in bots.
    pub bots: Vec<usize>,
    /// The scripts that the host has removed, by their names' keys, newest first, and until when they stay out.
    pub removed: Vec<(String, Millis)>,
    pub effects: Vec<Effect>,
}

/// A lobby socket.
pub struct Page {
    pub key: Option<Key>,
    /// A member's. A watcher has none.
    pub ticket: Option<String>,
    pub told: Option<You>,
}

impl Party {
    pub fn new(id: GameId, host: Token, settings: Settings) -> Party {
        let host = Host { founder: Key::of_secret(host), claims: Vec::new() };
        let (members, series, live) = Default::default();
        Party { version: VERSION, id, settings, members, host, series, live }
    }

    pub fn is_in_round(&self) -> bool {
        self.live.phase != Phase::Lobby
    }

    /// Whether neither a member nor the host is connected.
    pub fn is_empty(&self) -> bool {
        !self.host.claims.iter().any(|(key, _)| self.live.has_page(key))
            && self.members.list.iter().all(|member| member.is_bot() || !member.is_connected())
    }

    /// Where room is short, the least gives way first. So a flood of new parties pushes out its own kind.
    pub fn worth(&self) -> u8 {
        u8::from(!self.members.list.is_empty()) + u8::from(!self.series.rounds.is_empty())
    }

    pub(super) fn is_host(&self, key: Option<&Key>) -> bool {
        key.is_some() && key == self.host.key(&self.members)
    }
}

impl Live {
    pub fn has_page(&self, key: &Key) -> bool {
        self.pages.values().any(|page| page.key.as_ref() == Some(key))
    }

    pub fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.seats.iter().position(|&seated| seated == member)
    }
}
