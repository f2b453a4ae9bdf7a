//! Who is let in, and as which member.

use super::input::{ConnectionId, Credential, Effect};
use super::made_up;
use super::members::{Kind, Member, NamedBy};
use super::nametag::Nametag;
use super::secret::Key;
use super::state::Party;
use crate::protocol::party::{Denial, Names, ToPage};
use crate::protocol::{Claim, Name, PlayerId};

enum Place {
    Member(usize),
    New(Box<Nametag>),
}

/// A script's name is free while it is not connected. A person's never is, since a phone may be away for minutes.
fn is_vacant(member: &Member) -> bool {
    member.kind == Kind::Script && member.is_keyless() && !member.is_connected()
}

impl Party {
    /// The name under which a game socket would be let in, now and the next time.
    pub fn name_for(&self, credential: &Credential) -> Result<Name, Denial> {
        Ok(match self.place_for(credential)? {
            Place::Member(index) => {
                let member = &self.members.list[index];
                member.asked.as_ref().unwrap_or(&member.tag).name()
            }
            Place::New(tag) => tag.name(),
        })
    }

    fn place_for(&self, credential: &Credential) -> Result<Place, Denial> {
        let tag = match *credential {
            Credential::Ticket(ref ticket, player) => return self.holder_of(ticket, player).map(Place::Member),
            Credential::Player(player) => match self.members.of_player(player) {
                Some(index) => return Ok(Place::Member(index)),
                None => self.player(player).ok_or(Denial::NeedsKey)?.into(),
            },
            Credential::Name(_) if self.settings.names == Names::Players => return Err(Denial::NeedsKey),
            Credential::Name(name) => {
                let tag = name.or_else(|| self.name_for_nameless()).ok_or(Denial::Full)?.into();
                match self.members.answering_to(&tag) {
                    Some(index) if is_vacant(&self.members.list[index]) => return Ok(Place::Member(index)),
                    Some(_) => return Err(Denial::NameTaken),
                    None => tag,
                }
            }
        };
        self.check_newcomer(None, Some(&tag))?;
        Ok(Place::New(Box::new(tag)))
    }

    /// A ticket is no secret from proxies, so it does not stand in for a player's key.
    fn holder_of(&self, ticket: &str, player: Option<PlayerId>) -> Result<usize, Denial> {
        let key = Key::of_ticket(ticket);
        match self.members.person(&key, player) {
            Some(index) if self.settings.names != Names::Players || !self.members.list[index].is_keyless() => Ok(index),
            _ if self.members.list.iter().any(|member| member.key() == Some(&key)) => Err(Denial::NeedsKey),
            _ => Err(Denial::NoSuchTicket),
        }
    }

    fn name_for_nameless(&self) -> Option<Name> {
        let is_in_use = |name| self.members.list.iter().any(|member| member.name() == name && !is_vacant(member));
        made_up::numbered().filter(|&name| !is_in_use(name)).find(|&name| {
            let tag = name.into();
            let holder = self.members.answering_to(&tag).map(|index| &self.members.list[index]);
            holder.map_or_else(|| !self.bans.rules_out(&tag), is_vacant)
        })
    }

    fn check_newcomer(&self, browser: Option<&Key>, tag: Option<&Nametag>) -> Result<(), Denial> {
        if self.bans.keeps_out(browser, tag.and_then(|tag| tag.identity.player()), tag) {
            return Err(Denial::Removed);
        }
        if self.settings.locked && !browser.is_some_and(|browser| self.may_host(browser)) {
            return Err(Denial::Locked);
        }
        self.members.room().map(drop)
    }

    /// Returns the index of a game socket's member.
    pub(super) fn admit_game(&mut self, credential: &Credential) -> Result<usize, Denial> {
        match self.place_for(credential)? {
            Place::Member(index) => {
                let member = &mut self.members.list[index];
                // A person is ready only with a page, which this player now does without.
                if matches!(credential, Credential::Player(_)) && member.connections.pages == 0 {
                    member.kind = Kind::Script;
                }
                Ok(index)
            }
            Place::New(tag) => self.enrol(Kind::Script, Some(*tag)),
        }
    }

    /// Returns the index of a page's member. One whose name is bad or taken still gets in, and can choose another.
    pub(super) fn admit_page(
        &mut self,
        id: ConnectionId,
        browser: Key,
        player: Option<PlayerId>,
        wanted: Option<String>,
    ) -> Result<usize, Denial> {
        let own = player.map(|player| self.player(player).ok_or(Denial::NeedsKey)).transpose()?.map(Nametag::from);
        if own.is_none() && self.settings.names == Names::Players {
            return Err(Denial::NeedsKey);
        }
        if let Some(index) = self.members.person(&browser, player) {
            return self.readmit(index, browser, own);
        }
        let typed = wanted.as_deref().and_then(|text| Name::chosen(text).ok()).map(Nametag::from);
        self.check_newcomer(Some(&browser), own.as_ref().or(typed.as_ref()))?;
        if own.is_some() || self.settings.names == Names::Generated {
            return self.enrol(Kind::Person(browser), own.or(typed));
        }
        let wanted = wanted.map(|text| self.available_name(&text, None)).transpose();
        let index = self.enrol(Kind::Person(browser), wanted.clone().ok().flatten())?;
        if let Some(why) = wanted.err().filter(|_| self.members.list[index].named_by != NamedBy::Host) {
            self.live.effects.push(Effect::Tell(id, ToPage::Error(why)));
        }
        Ok(index)
    }

    /// A member who signs in is that player from then on, and keeps the wins.
    fn readmit(&mut self, index: usize, browser: Key, own: Option<Nametag>) -> Result<usize, Denial> {
        let Some(player) = own.as_ref().and_then(|own| own.identity.player()) else { return Ok(index) };
        if self.members.list[index].is_keyless() {
            if self.bans.keeps_out(None, Some(player), None) {
                return Err(Denial::Removed);
            }
            let member = &mut self.members.list[index];
            member.tag.identity.claim = Claim::Player(player);
            member.asked = None;
            self.take_given_name(index, None);
            self.settle_name(index);
        }
        let member = &mut self.members.list[index];
        if member.kind == Kind::Script || browser == self.host.founder {
            member.kind = Kind::Person(browser);
        }
        Ok(index)
    }

    /// Adds a member. It has a made-up name until the right one is settled.
    fn enrol(&mut self, kind: Kind, wanted: Option<Nametag>) -> Result<usize, Denial> {
        let player = wanted.as_ref().and_then(|tag| tag.identity.player());
        let is_generated = self.settings.names == Names::Generated;
        let chosen = wanted.as_ref().filter(|tag| player.is_none() && !is_generated && !self.bans.rules_out(tag));
        let (name, named_by) = match chosen {
            Some(tag) => (tag.name(), NamedBy::Member),
            None => (self.made_up_name()?, if is_generated { NamedBy::Generator } else { NamedBy::Numbering }),
        };
        let mut identity = self.identify(name);
        identity.claim = player.map_or(identity.claim, Claim::Player);
        let index = self.members.add(identity, kind)?;
        let member = &mut self.members.list[index];
        member.named_by = named_by;
        member.asked = wanted.clone().filter(|_| player.is_none() && named_by != NamedBy::Member);
        let script_name = wanted.filter(|_| member.kind == Kind::Script);
        self.take_given_name(index, script_name.as_ref());
        self.settle_name(index);
        Ok(index)
    }

    /// One whom the host has renamed before gets that name again. A script has only its old name to be known by.
    fn take_given_name(&mut self, index: usize, script_name: Option<&Nametag>) {
        let member = &self.members.list[index];
        let Some(given) = self.bans.given_name(|marks| {
            marks.is_of(member.key(), member.player()) || script_name.is_some_and(|name| marks.has_name(name))
        }) else {
            return;
        };
        let is_taken = self.members.named(&given.into()).is_some_and(|holder| holder != index);
        self.members.list[index].named_by = NamedBy::Host;
        if is_taken { self.make_up_name(index) } else { self.give_name(index, given, NamedBy::Host) }
    }
}
