//! Who belongs to a party, in the order in which they joined.

use serde::{Deserialize, Serialize};

use super::input::{ConnectionId, Parting};
use super::secret::Key;
use crate::protocol::party::{Denial, MAX_MEMBERS};
use crate::protocol::{Level, Name};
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
    Person(Key),
    Script,
    Bot(Level),
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    /// Kept, because it is slow to work out.
    #[serde(skip)]
    name_key: String,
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

    pub fn rename(&mut self, name: Name) {
        self.name = name;
        self.name_key = name.key();
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Members {
    pub list: Vec<Member>,
    last_id: MemberId,
}

impl Members {
    pub fn named(&self, name: Name) -> Option<usize> {
        let key = name.key();
        self.list.iter().position(|member| member.name_key == key)
    }

    pub fn with_key(&self, key: &Key) -> Option<usize> {
        self.list.iter().position(|member| member.key() == Some(key))
    }

    /// The name that a person has typed, or why it cannot be had. `own` is that person's index, if a member already.
    pub fn available_name(&self, text: &str, own: Option<usize>) -> Result<Name, String> {
        let name = text.parse().map_err(|cause| format!("bad name: {cause}"))?;
        match self.named(name) {
            Some(holder) if Some(holder) != own => Err(Denial::NameTaken.to_string()),
            _ => Ok(name),
        }
    }

    /// The first of `names(1)`, `names(2)` and so on that no member has, or whose member `gives_way`.
    pub fn free_name(&self, names: impl Fn(usize) -> String, gives_way: fn(&Member) -> bool) -> Result<Name, Denial> {
        let mut candidates = (1..=MAX_MEMBERS + 1).filter_map(|number| names(number).parse().ok());
        candidates.find(|&name| self.named(name).is_none_or(|index| gives_way(&self.list[index]))).ok_or(Denial::Full)
    }

    /// In a full party, the member who would give way to a new one.
    pub fn room(&self) -> Result<Option<usize>, Denial> {
        let gone = || self.list.iter().position(|member| member.absence.has_gone).ok_or(Denial::Full);
        (self.list.len() >= MAX_MEMBERS).then(gone).transpose()
    }

    /// Returns the new member's index.
    pub fn add(&mut self, name: Name, kind: Kind) -> Result<usize, Denial> {
        if let Some(gone) = self.room()? {
            self.list.remove(gone);
        }
        self.last_id += 1;
        let (score, absence, connections) = Default::default();
        self.list.push(Member { id: self.last_id, name, name_key: name.key(), kind, score, absence, connections });
        Ok(self.list.len() - 1)
    }

    pub fn update(&mut self, now: Millis) {
        // A script that left before it ever played has nothing to keep.
        self.list.retain(|member| member.kind != Kind::Script || member.score.has_played || member.is_connected());
        for member in &mut self.list {
            member.absence.update(now, member.is_bot() || member.is_connected());
        }
    }
}
