//! A party as text for the database.

use std::time::Duration;

use super::input::Parting;
use super::members::{Kind, SCRIPT_RETURN, page_return};
use super::state::{Party, VERSION};
use crate::protocol::{Name, json};

/// How long an empty party is kept.
pub const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);

impl Party {
    pub fn save(&self) -> String {
        json(self)
    }

    /// Its clock starts at 0. Those who were there have lost their connections, and a round that was running is void.
    pub fn restore(text: &str) -> Option<Party> {
        let mut party = serde_json::from_str::<Party>(text).ok().filter(|party| party.version == VERSION)?;
        let lost = page_return(Parting::Lost);
        for member in &mut party.members.list {
            member.rename(member.name);
            member.absence.expected_until = if member.kind == Kind::Script { SCRIPT_RETURN } else { lost };
        }
        party.host.claims.iter_mut().for_each(|(_, absence)| absence.expected_until = lost);
        Some(party)
    }

    /// Removes the member of this name, and leaves its places without one. Returns whether the party had the name.
    pub fn forget(&mut self, name: Name) -> bool {
        let (key, before) = (name.key(), self.members.list.len() + self.series.names.len());
        self.members.list.retain(|member| member.name.key() != key);
        self.series.names.retain(|_, name| name.key() != key);
        self.members.list.len() + self.series.names.len() < before
    }
}
