//! Who belongs to a party, in the order in which they joined.

use serde::{Deserialize, Serialize};

use super::input::{ConnectionId, Parting};
use super::nametag::Nametag;
use super::secret::Key;
use crate::protocol::party::{Denial, MAX_MEMBERS};
use crate::protocol::{Identity, Level, Name, PlayerId};
use crate::rules::Millis;

/// A party never gives one out twice.
pub type MemberId = u64;

/// How long a script has to connect again after its round. Some course bots first wait 10 s for the server to close.
pub const SCRIPT_RETURN: Millis = 15_000;

/// How long a page that has gone is still expected. A reload closes its socket, and a phone in another app loses it.
pub fn page_return(parting: Parting) -> Millis {
    if parting == Parting::Closed { 5000 } else { 120_000 }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Absence {
    /// Neither connected nor expected. Such a member keeps name and wins, but holds up no round.
    pub has_gone: bool,
    #[serde(skip)]
    pub expected_until: Millis,
}

impl Absence {
    pub fn update(&mut self, now: Millis, is_connected: bool) {
        self.has_gone = !is_connected && (self.has_gone || self.expected_until <= now);
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// With the browser that joined. One who has a player's key may come from others too.
    Person(Key),
    Script,
    Bot(Level),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NamedBy {
    Member,
    /// As `Player 2`.
    Numbering,
    Generator,
    Host,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    /// The name is the one that the party shows, which need not be its player's.
    #[serde(rename = "identity")]
    pub tag: Nametag,
    pub named_by: NamedBy,
    /// The name that one without a key came with, if it has been given another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked: Option<Nametag>,
    pub kind: Kind,
    pub score: Score,
    pub absence: Absence,
    #[serde(skip)]
    pub connections: Connections,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Score {
    /// In this series.
    pub wins: u32,
    /// In all of them.
    pub rounds_won: u32,
    pub has_played: bool,
}

#[derive(Default)]
pub struct Connections {
    /// Its open lobby sockets.
    pub pages: usize,
    /// Its game socket, while that waits for a round.
    pub waiting: Option<ConnectionId>,
    pub is_playing: bool,
}

impl Member {
    pub fn new(id: MemberId, identity: Identity, kind: Kind) -> Member {
        let (asked, score, absence, connections) = Default::default();
        Member { id, tag: identity.into(), named_by: NamedBy::Member, asked, kind, score, absence, connections }
    }

    pub fn name(&self) -> Name {
        self.tag.name()
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.tag.identity.player()
    }

    /// Whether it is a person or a script that has shown no player's key.
    pub fn is_keyless(&self) -> bool {
        self.player().is_none() && !self.is_bot()
    }

    pub fn key(&self) -> Option<&Key> {
        if let Kind::Person(key) = &self.kind { Some(key) } else { None }
    }

    pub fn is_bot(&self) -> bool {
        matches!(self.kind, Kind::Bot(_))
    }

    pub fn is_connected(&self) -> bool {
        self.connections.pages > 0 || self.connections.waiting.is_some() || self.connections.is_playing
    }

    pub fn is_ready(&self) -> bool {
        match self.kind {
            Kind::Person(_) => self.connections.waiting.is_some() && self.connections.pages > 0,
            Kind::Script => self.connections.waiting.is_some(),
            Kind::Bot(_) => !self.connections.is_playing,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Members {
    pub list: Vec<Member>,
    last_id: MemberId,
}

impl Members {
    pub fn named(&self, name: &Nametag) -> Option<usize> {
        self.list.iter().position(|member| member.tag.resembles(name))
    }

    /// Whom a script means by this name. One that has been given another name still connects under its own.
    pub fn answering_to(&self, name: &Nametag) -> Option<usize> {
        let has_asked = |member: &Member| member.asked.as_ref().is_some_and(|asked| asked.resembles(name));
        self.list
            .iter()
            .position(|member| member.kind == Kind::Script && has_asked(member))
            .or_else(|| self.named(name))
    }

    pub fn with_id(&self, id: MemberId) -> Option<usize> {
        self.list.binary_search_by_key(&id, |member| member.id).ok()
    }

    pub fn of_player(&self, player: PlayerId) -> Option<usize> {
        self.list.iter().position(|member| member.player() == Some(player))
    }

    /// A browser's secret alone never leads to a player's place.
    pub fn person(&self, browser: &Key, player: Option<PlayerId>) -> Option<usize> {
        let of_browser = || self.list.iter().position(|member| member.is_keyless() && member.key() == Some(browser));
        player.and_then(|player| self.of_player(player)).or_else(of_browser)
    }

    /// In a full party, the member who would give way to a new one.
    pub fn room(&self) -> Result<Option<usize>, Denial> {
        let gone = || self.list.iter().position(|member| member.absence.has_gone).ok_or(Denial::Full);
        (self.list.len() >= MAX_MEMBERS).then(gone).transpose()
    }

    pub fn make_room(&mut self) -> Result<(), Denial> {
        if let Some(gone) = self.room()? {
            self.list.remove(gone);
        }
        Ok(())
    }

    /// Returns the new member's index.
    pub fn add(&mut self, identity: Identity, kind: Kind) -> Result<usize, Denial> {
        self.make_room()?;
        self.last_id += 1;
        self.list.push(Member::new(self.last_id, identity, kind));
        Ok(self.list.len() - 1)
    }

    pub fn update(&mut self, now: Millis, is_locked: bool) {
        // A script that left before it ever played has nothing to keep, unless it is the right to come back.
        self.list.retain(|each| each.kind != Kind::Script || each.score.has_played || each.is_connected() || is_locked);
        for member in &mut self.list {
            member.absence.update(now, member.is_bot() || member.is_connected());
        }
    }
}
