//! A party as text for the database.

use std::time::Duration;

use super::input::Parting;
use super::members::{Kind, Member, SCRIPT_RETURN, page_return};
use super::state::{Party, VERSION};
use crate::protocol::{Identity, Name, PlayerId, json};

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
            member.absence.expected_until = if member.kind == Kind::Script { SCRIPT_RETURN } else { lost };
        }
        party.host.claims.iter_mut().for_each(|(_, absence)| absence.expected_until = lost);
        Some(party)
    }

    /// Removes the member of this name, and leaves its places without one. Returns whether the party had the name.
    pub fn forget(&mut self, name: Name) -> bool {
        let (key, before) = (name.key(), self.save());
        let has_name = |other: Name| other.key() == key;
        let has_asked = |member: &Member| member.asked.as_ref().is_some_and(|asked| has_name(asked.name()));
        let stays = |member: &Member| !has_name(member.name()) && !has_asked(member);
        for member in self.members.list.extract_if(.., |member| !stays(member)) {
            self.series.names.remove(&member.id);
        }
        self.series.names.retain(|_, listed| !has_name(listed.name));
        self.bans.removed.retain(|removed| stays(&removed.member));
        self.bans.renamed.retain(|renamed| !has_name(renamed.name));
        let removed = self.bans.removed.iter_mut().map(|removed| &mut removed.marks);
        for marks in removed.chain(self.bans.renamed.iter_mut().map(|renamed| &mut renamed.marks)) {
            marks.names.retain(|marked| !has_name(marked.name()));
        }
        self.save() != before
    }

    /// For a player's name that must not be seen again. The player follows by itself, so this is for those without the key.
    pub fn replace_name(&mut self, old: Name, new: Name) -> bool {
        let (key, before) = (old.key(), self.save());
        let has_old = |identity: &Identity| identity.player().is_none() && identity.name.key() == key;
        self.series.names.values_mut().filter(|listed| has_old(listed)).for_each(|listed| listed.name = new);
        if let Some(index) = self.members.list.iter().position(|member| has_old(&member.tag.identity)) {
            self.make_up_name(index);
            self.series.follow_names(&self.members);
        }
        self.save() != before
    }

    /// As [`Party::forget`], for a player who is deleted. The host's bans stay, or deleting oneself would be a way round them.
    pub fn forget_player(&mut self, player: PlayerId) -> bool {
        let before = self.members.list.len() + self.series.names.len();
        let stays = |identity: &Identity| identity.player() != Some(player);
        self.members.list.retain(|member| stays(&member.tag.identity));
        self.series.names.retain(|_, listed| stays(listed));
        self.members.list.len() + self.series.names.len() < before
    }
}
