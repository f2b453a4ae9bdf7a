//! The connections to a party: who is let in, and what it means when one closes.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::json;
use tokio::time::Instant;

use super::members::{Kind, Member, page_return};
use super::task::PartyTask;
use super::{Parting, Replies, Reply, VisitId, Visitor, Who};
use crate::protocol::party::{Denial, Greeting, MAX_WATCHERS};
use crate::protocol::{GameId, Name, Token};

/// A member's further tabs are refused, like watchers past their limit.
const MAX_PAGES_EACH: usize = 8;

#[derive(Default)]
pub struct Guests {
    pub replies: HashMap<VisitId, Replies>,
    pub pages: HashMap<VisitId, Page>,
}

pub struct Page {
    pub secret: Option<Token>,
    /// Otherwise it only watches.
    pub has_joined: bool,
    opened: Instant,
    told: Option<You>,
}

/// What only this page may know.
#[derive(Clone, Copy, PartialEq, Serialize)]
struct You {
    name: Option<Name>,
    ticket: Option<Token>,
    host: bool,
}

impl Guests {
    pub fn send(&self, visit: VisitId, reply: Reply) {
        self.replies.get(&visit).map(|replies| replies.send((visit, reply)));
    }

    pub fn send_last(&mut self, visit: VisitId, reply: Reply) {
        self.send(visit, reply);
        self.replies.remove(&visit);
    }

    pub fn complain(&self, visit: VisitId, error: &str) {
        self.send(visit, Reply::Text(json!({"error": error}).to_string()));
    }
}

fn numbered(number: usize) -> String {
    format!("Player {number}")
}

/// A script's name is free while it is not connected. A person's never is, since a phone may be away for minutes.
fn is_vacant(member: &Member) -> bool {
    member.kind == Kind::Script && !member.is_connected()
}

impl PartyTask {
    pub(super) fn open(&mut self, visit: VisitId, visitor: Visitor, replies: Replies) {
        self.guests.replies.insert(visit, replies);
        let outcome = match visitor {
            Visitor::Reader => Ok(Some(Reply::Text(self.summary().to_string()))),
            Visitor::Probe(who) => self.name_of(who, None).map(|name| Some(Reply::Name(name))),
            Visitor::Player(who, game) => self.admit_player(visit, who, game).map(|()| None),
            Visitor::Page(greeting) => self.admit_page(visit, greeting).map(|()| None),
        };
        if let Some(last) = outcome.unwrap_or_else(|denial| Some(Reply::Denied(denial))) {
            self.guests.send_last(visit, last);
        }
    }

    /// The name under which a player may enter. `game` may have been seated in a countdown that was called off.
    fn name_of(&self, who: Who, game: Option<GameId>) -> Result<Name, Denial> {
        let name = match who {
            Who::Person(ticket) => {
                return self.members.with_ticket(ticket).map(|at| self.members.0[at].name).ok_or(Denial::NoSuchTicket);
            }
            Who::Script(name) => name.or_else(|| self.members.free_name(numbered, is_vacant)).ok_or(Denial::Full)?,
        };
        match self.members.named(name).map(|index| &self.members.0[index]) {
            _ if self.was_removed(name) => Err(Denial::Removed),
            None => self.members.check_room().map(|()| name),
            Some(member) if is_vacant(member) || game.is_some() && member.playing == game => Ok(member.name),
            Some(_) => Err(Denial::NameTaken),
        }
    }

    fn admit_player(&mut self, visit: VisitId, who: Who, game: GameId) -> Result<(), Denial> {
        let name = self.name_of(who, Some(game))?;
        let index = self.members.named(name).map_or_else(|| self.members.add(name, Kind::Script), Ok)?;
        if let Some((older, _)) = self.members.0[index].waiting.replace((visit, game)) {
            self.guests.send_last(older, Reply::Denied(Denial::Replaced));
        }
        self.guests.send(visit, Reply::Name(name));
        Ok(())
    }

    /// No limit keeps the host out. In a full party, one who is no member runs it as a watcher.
    fn admit_page(&mut self, visit: VisitId, greeting: Greeting) -> Result<(), Denial> {
        let (secret, member) = match greeting {
            Greeting::Join { secret, name } => {
                let member = self.members.with_secret(secret).map_or_else(|| self.add_person(visit, secret, name), Ok);
                (Some(secret), Some(member))
            }
            Greeting::Watch { secret } => (secret, None),
        };
        let is_host = secret.is_some_and(|secret| self.host.answers_to(secret, &self.members));
        let member = member.filter(|member| member.is_ok() || !is_host).transpose()?;
        let is_at_limit = match member {
            Some(index) => self.members.0[index].pages >= MAX_PAGES_EACH,
            None => self.guests.pages.values().filter(|page| !page.has_joined).count() >= MAX_WATCHERS,
        };
        if is_at_limit && !is_host {
            return Err(Denial::TooManyWatchers);
        }
        if is_at_limit {
            self.replace_oldest_page(secret, member.is_some());
        }
        if let Some(index) = member {
            self.members.0[index].pages += 1;
        }
        secret.inspect(|&secret| self.host.page_opened(secret));
        let page = Page { secret, has_joined: member.is_some(), opened: Instant::now(), told: None };
        self.guests.pages.insert(visit, page);
        Ok(())
    }

    /// It bounds the pages of one whom no limit refuses.
    fn replace_oldest_page(&mut self, secret: Option<Token>, has_joined: bool) {
        let own =
            || self.guests.pages.iter().filter(|(_, page)| (page.secret, page.has_joined) == (secret, has_joined));
        if let Some((&oldest, _)) =
            own().min_by_key(|(_, page)| page.opened).filter(|_| own().count() >= MAX_PAGES_EACH)
        {
            self.guests.send_last(oldest, Reply::Denied(Denial::Replaced));
            self.close(oldest, Parting::Closed);
        }
    }

    /// One whose name is bad or taken still gets in, and can choose another.
    fn add_person(&mut self, visit: VisitId, secret: Token, wanted: Option<String>) -> Result<usize, Denial> {
        let wanted = wanted.map(|text| self.members.available_name(&text, None)).transpose();
        let name = wanted.clone().unwrap_or(None).or_else(|| self.members.free_name(numbered, |_| false));
        let index = self.members.add(name.ok_or(Denial::Full)?, Kind::Person { secret, ticket: Token::random() })?;
        if let Err(reason) = wanted {
            self.guests.complain(visit, &reason);
        }
        Ok(index)
    }

    pub(super) fn close(&mut self, visit: VisitId, parting: Parting) {
        self.guests.replies.remove(&visit);
        if let Some(Page { secret: Some(secret), has_joined, .. }) = self.guests.pages.remove(&visit) {
            self.host.page_closed(secret, parting);
            if let Some(index) = self.members.with_secret(secret).filter(|_| has_joined) {
                let member = &mut self.members.0[index];
                (member.pages, member.expected_until) = (member.pages - 1, Instant::now() + page_return(parting));
            }
        }
        for member in self.members.0.iter_mut().filter(|member| member.waiting.is_some_and(|(own, _)| own == visit)) {
            member.waiting = None;
            if member.kind == Kind::Script {
                member.expected_until = Instant::now();
            }
        }
    }

    /// Tells each page what has changed about itself.
    pub(super) fn tell_pages(&mut self) {
        let host = self.host.secret(&self.members);
        for (&visit, page) in &mut self.guests.pages {
            let index = page.secret.filter(|_| page.has_joined).and_then(|secret| self.members.with_secret(secret));
            let (name, ticket) = match index.map(|index| &self.members.0[index]) {
                Some(&Member { name, kind: Kind::Person { ticket, .. }, .. }) => (Some(name), Some(ticket)),
                _ => (None, None),
            };
            let you = You { name, ticket, host: host.is_some() && page.secret == host };
            if let Some(replies) = self.guests.replies.get(&visit).filter(|_| page.told.replace(you) != Some(you)) {
                let _ = replies.send((visit, Reply::Text(json!({"you": you}).to_string())));
            }
        }
    }
}
