//! The connections to a party: who is let in, and what it means when one closes.

use super::input::{ConnectionId, Credential, Effect, Parting};
use super::members::{Kind, Member, page_return};
use super::secret::{Key, ticket_of};
use super::state::{Page, Party};
use crate::protocol::Name;
use crate::protocol::party::{Denial, Greeting, MAX_WATCHERS, ToPage, You};

/// A member's further tabs are refused, like watchers past their limit.
const MAX_PAGES_EACH: usize = 8;

fn numbered(number: usize) -> String {
    format!("Player {number}")
}

/// A script's name is free while it is not connected. A person's never is, since a phone may be away for minutes.
fn is_vacant(member: &Member) -> bool {
    member.kind == Kind::Script && !member.is_connected()
}

impl Party {
    /// The name under which a game socket would be let in.
    pub fn name_for(&self, credential: &Credential) -> Result<Name, Denial> {
        let name = match credential {
            Credential::Ticket(ticket) => {
                let index = self.members.with_key(&Key::of_ticket(ticket)).ok_or(Denial::NoSuchTicket)?;
                return Ok(self.members.list[index].name);
            }
            Credential::Name(Some(name)) => *name,
            Credential::Name(None) => self.members.free_name(numbered, is_vacant)?,
        };
        if self.live.removed.iter().any(|(key, until)| self.live.now < *until && *key == name.key()) {
            return Err(Denial::Removed);
        }
        match self.members.named(name).map(|index| &self.members.list[index]) {
            None => self.members.room().map(|_| name),
            Some(member) if is_vacant(member) => Ok(member.name),
            Some(_) => Err(Denial::NameTaken),
        }
    }

    pub(super) fn open_game(&mut self, id: ConnectionId, credential: &Credential) -> Result<(), Denial> {
        let name = self.name_for(credential)?;
        let index = self.members.named(name).map_or_else(|| self.members.add(name, Kind::Script), Ok)?;
        if let Some(older) = self.members.list[index].connections.waiting.replace(id) {
            self.deny(older, Denial::Replaced);
        }
        Ok(())
    }

    /// No limit keeps the host out. In a full party, one who is no member runs it as a watcher.
    pub(super) fn open_page(&mut self, id: ConnectionId, greeting: Greeting) -> Result<(), Denial> {
        let key = greeting.secret().map(Key::of_secret);
        let is_host = key.as_ref() == Some(&self.host.founder) || self.is_host(key.as_ref());
        let (ticket, member) = match greeting {
            Greeting::Watch { .. } => (None, None),
            Greeting::Join { secret, name } => match self.join(id, Key::of_secret(secret), name) {
                Ok(index) => (Some(ticket_of(secret)), Some(index)),
                Err(_) if is_host => (None, None),
                Err(denial) => return Err(denial),
            },
        };
        let alike = || self.live.pages.iter().filter(|(_, page)| page.ticket == ticket);
        if alike().count() >= if member.is_some() { MAX_PAGES_EACH } else { MAX_WATCHERS } {
            if !is_host {
                return Err(Denial::TooManyWatchers);
            }
            let own: Vec<_> = alike().filter(|(_, page)| page.key == key).map(|(&id, _)| id).collect();
            if own.len() >= MAX_PAGES_EACH {
                self.deny(own[0], Denial::Replaced);
            }
        }
        if let Some(index) = member {
            self.members.list[index].connections.pages += 1;
        }
        if let Some(key) = &key {
            self.host.page_opened(key);
        }
        self.live.pages.insert(id, Page { key, ticket, told: None });
        Ok(())
    }

    /// One whose name is bad or taken still gets in, and can choose another.
    fn join(&mut self, id: ConnectionId, key: Key, wanted: Option<String>) -> Result<usize, Denial> {
        if let Some(index) = self.members.with_key(&key) {
            return Ok(index);
        }
        self.members.room()?;
        let name = match wanted.map(|text| self.members.available_name(&text, None)) {
            Some(Ok(name)) => name,
            refused => {
                self.live.effects.extend(refused.and_then(Result::err).map(|why| Effect::Tell(id, ToPage::Error(why))));
                self.members.free_name(numbered, |_| false)?
            }
        };
        self.members.add(name, Kind::Person(key))
    }

    pub(super) fn deny(&mut self, id: ConnectionId, denial: Denial) {
        self.live.effects.push(Effect::Deny(id, denial));
        self.close(id, Parting::Lost);
    }

    pub(super) fn close(&mut self, id: ConnectionId, parting: Parting) {
        if let Some(Page { key: Some(key), ticket, .. }) = self.live.pages.remove(&id) {
            let expected_until = self.live.now + page_return(parting);
            self.host.expect(&key, expected_until);
            if let Some(index) = self.members.with_key(&key).filter(|_| ticket.is_some()) {
                self.members.list[index].connections.pages -= 1;
                self.members.list[index].absence.expected_until = expected_until;
            }
        }
        if let Some(member) = self.members.list.iter_mut().find(|member| member.connections.waiting == Some(id)) {
            member.connections.waiting = None;
            if member.kind == Kind::Script {
                member.absence.expected_until = self.live.now;
            }
        }
    }

    /// Tells each page what has changed about itself.
    pub(super) fn tell_pages(&mut self) {
        let host = self.host.key(&self.members);
        for (&id, page) in &mut self.live.pages {
            let member = page.ticket.as_ref().and_then(|_| self.members.with_key(page.key.as_ref()?));
            let name = member.map(|index| self.members.list[index].name);
            let you = You { name, ticket: page.ticket.clone(), host: host.is_some() && page.key.as_ref() == host };
            if page.told.as_ref() != Some(&you) {
                page.told = Some(you.clone());
                self.live.effects.push(Effect::Tell(id, ToPage::You(you)));
            }
        }
    }
}
