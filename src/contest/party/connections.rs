//! The connections to a party: how many it takes, and what it means when one closes.

use super::input::{ConnectionId, Credential, Effect, Parting};
use super::members::{Kind, NamedBy, page_return};
use super::secret::{Key, ticket_of};
use super::state::{Page, Party};
use crate::protocol::PlayerId;
use crate::protocol::party::{Denial, Greeting, MAX_WATCHERS, ToPage, You};

/// A member's further tabs are refused, like watchers past their limit.
const MAX_PAGES_EACH: usize = 8;

impl Party {
    pub(super) fn open_game(&mut self, id: ConnectionId, credential: &Credential) -> Result<(), Denial> {
        let index = self.admit_game(credential)?;
        if let Some(older) = self.members.list[index].connections.waiting.replace(id) {
            self.deny(older, Denial::Replaced);
        }
        Ok(())
    }

    /// Nothing keeps the host out. One who cannot be a member runs the party as a watcher.
    pub(super) fn open_page(
        &mut self,
        id: ConnectionId,
        greeting: Greeting,
        player: Option<PlayerId>,
    ) -> Result<(), Denial> {
        let key = greeting.secret().map(Key::of_secret);
        let is_host = key.as_ref().is_some_and(|key| self.may_host(key));
        let (ticket, index) = match greeting {
            Greeting::Watch { .. } => (None, None),
            Greeting::Join { secret, name } => match self.admit_page(id, Key::of_secret(secret), player, name) {
                Ok(index) => (Some(ticket_of(secret)), Some(index)),
                Err(_) if is_host => (None, None),
                Err(denial) => return Err(denial),
            },
        };
        let member = index.map(|index| self.members.list[index].id);
        let alike = || self.live.pages.iter().filter(|(_, page)| page.member == member);
        if alike().count() >= if member.is_some() { MAX_PAGES_EACH } else { MAX_WATCHERS } {
            if !is_host {
                return Err(Denial::TooManyWatchers);
            }
            let own: Vec<_> = alike().filter(|(_, page)| page.key == key).map(|(&id, _)| id).collect();
            if own.len() >= MAX_PAGES_EACH {
                self.deny(own[0], Denial::Replaced);
            }
        }
        if let Some(index) = index {
            self.members.list[index].connections.pages += 1;
        }
        if let Some(key) = &key {
            self.host.page_opened(key);
        }
        self.live.pages.insert(id, Page { key, member, ticket, told: None });
        Ok(())
    }

    pub(super) fn deny(&mut self, id: ConnectionId, denial: Denial) {
        self.live.effects.push(Effect::Deny(id, denial));
        self.close(id, Parting::Lost);
    }

    /// Denies a member's pages, and its game socket if that waits.
    pub(super) fn disconnect(&mut self, index: usize, why: Denial) {
        let member = &self.members.list[index];
        let pages = self.live.pages.iter().filter(|(_, page)| page.member == Some(member.id)).map(|(&id, _)| id);
        for id in Vec::from_iter(pages.chain(member.connections.waiting)) {
            self.deny(id, why);
        }
    }

    pub(super) fn close(&mut self, id: ConnectionId, parting: Parting) {
        if let Some(Page { key: Some(key), member, .. }) = self.live.pages.remove(&id) {
            let expected_until = self.live.now + page_return(parting);
            self.host.expect(&key, expected_until);
            if let Some(index) = member.and_then(|member| self.members.with_id(member)) {
                let member = &mut self.members.list[index];
                member.connections.pages -= 1;
                member.absence.expected_until = expected_until;
                self.host.expect(member.key().unwrap_or(&key), expected_until);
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
            let member = page.member.and_then(|member| self.members.with_id(member));
            let member = member.map(|index| &self.members.list[index]);
            let you = You {
                name: member.map(|member| member.name()),
                ticket: page.ticket.clone(),
                host: page.holds(host, &self.members),
                renamed: member.is_some_and(|member| member.named_by == NamedBy::Host),
            };
            if page.told.as_ref() != Some(&you) {
                page.told = Some(you.clone());
                self.live.effects.push(Effect::Tell(id, ToPage::You(you)));
            }
        }
    }
}
