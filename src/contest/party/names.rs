//! What each member is called: by its own choice, by its player's name, by the host or by the party.

use super::made_up;
use super::members::{Member, NamedBy};
use super::nametag::Nametag;
use super::state::Party;
use crate::protocol::party::{Denial, Names};
use crate::protocol::{Claim, Identity, Name, PlayerId};

/// A made-up name should be nobody's, but the search for one gives up after so many.
const MAX_OWNED_SKIPPED: usize = 1000;

impl Party {
    /// A member chooses another name.
    pub(super) fn choose_name(&mut self, index: usize, text: &str) -> Result<(), String> {
        let member = &self.members.list[index];
        if member.named_by == NamedBy::Host {
            return Err("the host has chosen your name".into());
        }
        if self.settings.names == Names::Generated {
            return Err("this party makes up its members' names".into());
        }
        let tag = self.available_name(text, Some(index))?;
        if member.player().is_some() && tag.name() != member.name() {
            return Err("a player's name in a party is the player's own; rename the player instead".into());
        }
        self.give_name(index, tag.name(), NamedBy::Member);
        self.members.list[index].asked = None;
        Ok(())
    }

    /// The name that a person has typed, or why it cannot be had. `own` is that person's index, if a member already.
    pub(super) fn available_name(&self, text: &str, own: Option<usize>) -> Result<Nametag, String> {
        let tag = Name::chosen(text)?.into();
        match self.members.named(&tag) {
            Some(holder) if Some(holder) != own => Err(Denial::NameTaken.to_string()),
            None if self.bans.rules_out(&tag) => Err("the host has ruled out this name".into()),
            _ => Ok(tag),
        }
    }

    /// The first candidate that is neither in use nor ruled out.
    pub(super) fn free_name(&self, candidates: impl Iterator<Item = Name>) -> Result<Name, Denial> {
        let unused = candidates.filter(|&name| self.members.list.iter().all(|member| member.name() != name));
        let is_free = |tag: Nametag| self.members.named(&tag).is_none() && !self.bans.rules_out(&tag);
        let mut free = unused.filter(|&name| is_free(name.into())).enumerate();
        let found = free.find(|&(skipped, name)| skipped == MAX_OWNED_SKIPPED || !self.identify(name).is_guest());
        found.map(|(_, name)| name).ok_or(Denial::Full)
    }

    pub(super) fn made_up_name(&self) -> Result<Name, Denial> {
        match self.settings.names {
            Names::Generated => self.free_name(made_up::generated(self.id)),
            Names::Free | Names::Players => self.free_name(made_up::numbered()),
        }
    }

    /// The member stays whose it is, and a script is still known by the name that it connects with.
    pub(super) fn give_name(&mut self, index: usize, name: Name, named_by: NamedBy) {
        let identity = match self.members.list[index].tag.identity.claim {
            claim @ (Claim::Player(_) | Claim::Bot(_)) => Identity { name, claim },
            Claim::Unowned | Claim::Guest => self.identify(name),
        };
        let member = &mut self.members.list[index];
        let before = std::mem::replace(&mut member.tag, identity.into());
        if member.is_keyless() && named_by != NamedBy::Member {
            member.asked.get_or_insert(before);
        }
        member.named_by = named_by;
    }

    /// Takes a member's name away. It does not free one whom the host has named to choose again.
    pub(super) fn make_up_name(&mut self, index: usize) {
        let named_by = match (self.members.list[index].named_by, self.settings.names) {
            (NamedBy::Host, _) => NamedBy::Host,
            (_, Names::Generated) => NamedBy::Generator,
            _ => NamedBy::Numbering,
        };
        if let Ok(name) = self.made_up_name() {
            self.give_name(index, name, named_by);
        }
    }

    /// Gives a member the name that the settings and its player call for. Whoever has a player's name gives it up.
    pub(super) fn settle_name(&mut self, index: usize) {
        let member = &self.members.list[index];
        match (member.named_by, self.settings.names) {
            _ if member.is_bot() => {}
            (NamedBy::Host, _) | (NamedBy::Generator, Names::Generated) => {}
            (_, Names::Generated) => self.make_up_name(index),
            _ => {
                let own = member.player().and_then(|player| self.player(player));
                let Some(own) = own.filter(|own| own.name != member.name()).map(Nametag::from) else { return };
                if self.bans.rules_out(&own) {
                    return self.make_up_name_once(index);
                }
                for other in 0..self.members.list.len() {
                    if other != index && self.members.list[other].tag.resembles(&own) {
                        self.make_up_name(other);
                    }
                }
                self.give_name(index, own.name(), NamedBy::Member);
            }
        }
    }

    fn make_up_name_once(&mut self, index: usize) {
        if self.members.list[index].named_by == NamedBy::Member {
            self.make_up_name(index);
        }
    }

    /// What a name counts as without a key.
    pub(super) fn identify(&self, name: Name) -> Identity {
        self.live.situation.owners.as_ref().map_or(Identity::unowned(name), |owners| owners.identify(name))
    }

    /// `None` once the player is deleted.
    pub(super) fn player(&self, player: PlayerId) -> Option<Identity> {
        let name = self.live.situation.owners.as_ref()?.name_of(player)?;
        Some(Identity { name, claim: Claim::Player(player) })
    }

    /// Whether the member is shown under a name that it owns.
    pub(super) fn has_own_name(&self, member: &Member) -> bool {
        member.player().and_then(|player| self.player(player)) == Some(member.tag.identity)
    }
}
