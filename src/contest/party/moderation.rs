//! What the host can do about a member: remove it, undo that, or rename it.

use super::bans::{Marks, Removed};
use super::members::{Kind, Member, NamedBy};
use super::nametag::Nametag;
use super::state::Party;
use crate::protocol::party::{Denial, Names};
use crate::protocol::{Claim, Name};

const NO_MEMBER: &str = "no member has this name";

fn read(text: &str) -> Result<Nametag, &'static str> {
    text.parse::<Name>().map(Nametag::from).map_err(|_| NO_MEMBER)
}

impl Party {
    pub(super) fn ban(&mut self, text: &str) -> Result<(), &'static str> {
        let tag = read(text)?;
        let Some(index) = self.members.named(&tag) else { return self.ban_departed(&tag) };
        let marks = self.marks_of(&self.members.list[index]);
        let mut member = self.remove(index, Denial::Removed);
        if !member.is_bot() {
            self.series.names.remove(&member.id);
            self.host.dismiss_stand_in(&marks.browsers);
            member.connections = Default::default();
            self.bans.note_removal(marks, member);
        }
        Ok(())
    }

    /// Leaving must not put a name in past rounds out of the host's reach.
    fn ban_departed(&mut self, tag: &Nametag) -> Result<(), &'static str> {
        let names = self.series.names.iter().filter(|(_, identity)| !matches!(identity.claim, Claim::Bot(_)));
        let listed = names.map(|(&id, &identity)| Member::new(id, identity, Kind::Script));
        let departed: Vec<_> = listed.filter(|member| member.tag.resembles(tag)).collect();
        if departed.is_empty() {
            return Err(NO_MEMBER);
        }
        for member in departed {
            self.series.names.remove(&member.id);
            self.bans.note_removal(self.marks_of(&member), member);
        }
        Ok(())
    }

    pub(super) fn lift_ban(&mut self, text: &str) -> Result<(), String> {
        let tag = read(text)?;
        let found = self.bans.removed.iter().rposition(|removed| removed.member.tag.resembles(&tag));
        let found = found.ok_or("the host has removed nobody of this name")?;
        self.members.make_room().map_err(|denial| denial.to_string())?;
        let Removed { mut member, .. } = self.bans.removed.remove(found);
        member.absence.has_gone = true;
        let (id, is_taken) = (member.id, self.members.named(&member.tag).is_some());
        let needs_key = member.is_keyless() && self.settings.names == Names::Players;
        let index = self.members.list.partition_point(|earlier| earlier.id < id);
        self.members.list.insert(index, member);
        if is_taken || needs_key {
            self.make_up_name(index);
        }
        self.series.names.insert(id, self.members.list[index].tag.identity);
        // The settings and the players may have changed since the removal.
        self.live.owners_version = None;
        self.settle_name(index);
        self.follow_players();
        Ok(())
    }

    pub(super) fn impose_name(&mut self, member: &str, text: &str) -> Result<(), String> {
        let index = self.members.named(&read(member)?).ok_or(NO_MEMBER)?;
        let (member, tag) = (&self.members.list[index], Nametag::from(Name::chosen(text)?));
        if member.is_bot() {
            return Err("a built-in bot keeps its name".into());
        }
        if self.members.named(&tag).is_some_and(|holder| holder != index) {
            return Err(Denial::NameTaken.to_string());
        }
        // Only a member without a key can be marked as a guest.
        let own = member.player().and_then(|player| self.player(player));
        if own.is_some_and(|own| !tag.resembles(&own.into())) && self.identify(tag.name()).is_guest() {
            return Err("another player owns this name".into());
        }
        self.bans.note_rename(self.marks_of(member), member.id, &tag);
        self.give_name(index, tag.name(), NamedBy::Host);
        Ok(())
    }

    fn marks_of(&self, member: &Member) -> Marks {
        let pages = self.live.pages.values().filter(|page| page.member == Some(member.id));
        let others = pages.filter_map(|page| page.key.as_ref()).filter(|&key| Some(key) != member.key());
        let asked = member.asked.iter().map(|asked| self.identify(asked.name()).into());
        Marks {
            browsers: member.key().into_iter().chain(others).cloned().collect(),
            player: member.player(),
            names: asked.chain([member.tag.clone()]).collect(),
        }
    }

    /// The setting `names` has changed, and holds for those who are here already. So it does for those who have left.
    pub(super) fn enforce_names(&mut self) {
        let (names, members) = (self.settings.names, &self.members.list);
        self.series.names.retain(|&id, identity| match (names, identity.claim) {
            (Names::Free, _) | (_, Claim::Bot(_)) | (Names::Players, Claim::Player(_)) => true,
            _ => members.iter().any(|member| member.id == id),
        });
        for index in 0..self.members.list.len() {
            if names == Names::Players && self.members.list[index].is_keyless() {
                self.ask_for_key(index);
            }
            self.settle_name(index);
        }
    }

    /// The member keeps its wins, for when it signs in.
    fn ask_for_key(&mut self, index: usize) {
        if self.members.list[index].named_by == NamedBy::Member {
            self.make_up_name(index);
        }
        let (id, founder) = (self.members.list[index].id, Some(&self.host.founder));
        for page in self.live.pages.values_mut().filter(|page| page.member == Some(id) && page.key.as_ref() == founder)
        {
            page.member = None;
            page.ticket = None;
            self.members.list[index].connections.pages -= 1;
        }
        self.disconnect(index, Denial::NeedsKey);
        self.members.list[index].absence.expected_until = self.live.now;
    }
}
