//! All that a party knows. What serde writes of it outlives the server; a change of that needs a new version.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bans::Bans;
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
    pub(super) bans: Bans,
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
    /// That of the server's players, when the party last followed them.
    pub owners_version: Option<i64>,
    pub effects: Vec<Effect>,
}

/// A lobby socket.
pub struct Page {
    pub key: Option<Key>,
    /// A watcher has neither of these.
    pub member: Option<MemberId>,
    pub ticket: Option<String>,
    pub told: Option<You>,
}

impl Page {
    /// Whether this is the page's browser, or the one with which its member joined.
    pub fn holds(&self, key: Option<&Key>, members: &Members) -> bool {
        let member = self.member.and_then(|member| members.with_id(member));
        key.is_some() && (self.key.as_ref() == key || member.is_some_and(|index| members.list[index].key() == key))
    }
}

impl Party {
    pub fn new(id: GameId, host: Token, settings: Settings) -> Party {
        let host = Host { founder: Key::of_secret(host), claims: Vec::new() };
        let (members, series, bans, live) = Default::default();
        Party { version: VERSION, id, settings, members, host, series, bans, live }
    }

    pub fn is_in_round(&self) -> bool {
        self.live.phase != Phase::Lobby
    }

    /// Whether neither a member nor the host is connected.
    pub fn is_empty(&self) -> bool {
        !self.host.claims.iter().any(|(key, _)| self.live.has_page(key, &self.members))
            && self.members.list.iter().all(|member| member.is_bot() || !member.is_connected())
    }

    /// Where room is short, the least gives way first. So a flood of new parties pushes out its own kind.
    pub fn worth(&self) -> u8 {
        u8::from(!self.members.list.is_empty()) + u8::from(!self.series.rounds.is_empty())
    }

    /// Whether this browser runs the party once it has a page.
    pub(super) fn may_host(&self, key: &Key) -> bool {
        *key == self.host.founder || Some(key) == self.host.key(&self.members)
    }
}

impl Live {
    pub fn has_page(&self, key: &Key, members: &Members) -> bool {
        self.pages.values().any(|page| page.holds(Some(key), members))
    }

    pub fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.seats.iter().position(|&seated| seated == member)
    }
}
