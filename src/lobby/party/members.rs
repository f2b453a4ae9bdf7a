//! Who belongs to a party, in the order in which they joined.

use std::time::Duration;

use tokio::time::Instant;

use super::{Parting, VisitId};
use crate::bots::Level;
use crate::protocol::party::{Denial, MAX_MEMBERS};
use crate::protocol::{GameId, Name, Token};

/// How long a script has to connect again after its round. Some course bots first wait 10 s for the server to close.
pub const SCRIPT_RETURN: Duration = Duration::from_secs(15);

/// How long a page that has gone is still expected. A reload closes its socket, and a phone in another app loses it.
pub fn page_return(parting: Parting) -> Duration {
    Duration::from_secs(if parting == Parting::Closed { 5 } else { 120 })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The ticket goes into the address of a game socket, where the secret might be logged.
    Person {
        secret: Token,
        ticket: Token,
    },
    Script,
    Bot(Level),
}

pub struct Member {
    pub name: Name,
    /// The name without its letter case.
    key: String,
    pub kind: Kind,
    /// In this series.
    pub wins: u32,
    /// In all of them.
    pub rounds_won: u32,
    pub has_played: bool,
    /// Its open lobby sockets.
    pub pages: usize,
    /// Its game socket, while that waits for a round.
    pub waiting: Option<(VisitId, GameId)>,
    /// Its index in the latest round.
    pub seat: Option<usize>,
    /// Its game, while it is in the running round.
    pub playing: Option<GameId>,
    /// Until then the others wait for it, though it is not connected.
    pub expected_until: Instant,
}

impl Member {
    pub fn secret(&self) -> Option<Token> {
        if let Kind::Person { secret, .. } = self.kind { Some(secret) } else { None }
    }

    pub fn is_bot(&self) -> bool {
        matches!(self.kind, Kind::Bot(_))
    }

    pub fn is_connected(&self) -> bool {
        self.pages > 0 || self.waiting.is_some() || self.playing.is_some()
    }

    pub fn is_ready(&self) -> bool {
        match self.kind {
            Kind::Person { .. } => self.waiting.is_some() && self.pages > 0,
            Kind::Script => self.waiting.is_some(),
            Kind::Bot(_) => self.playing.is_none(),
        }
    }

    /// One who has gone keeps name and wins, but holds up no round and gives way in a full party.
    pub fn has_gone(&self) -> bool {
        !self.is_bot() && !self.is_connected() && self.expected_until <= Instant::now()
    }

    pub fn rename(&mut self, name: Name) {
        (self.name, self.key) = (name, name.key());
    }
}

#[derive(Default)]
pub struct Members(pub Vec<Member>);

impl Members {
    pub fn named(&self, name: Name) -> Option<usize> {
        let key = name.key();
        self.0.iter().position(|member| member.key == key)
    }

    /// The name that a person has typed, or why it cannot be had. `own` is that person's index, if a member already.
    pub fn available_name(&self, text: &str, own: Option<usize>) -> Result<Name, String> {
        let name = text.parse().map_err(|cause| format!("bad name: {cause}"))?;
        match self.named(name) {
            Some(holder) if Some(holder) != own => Err(Denial::NameTaken.to_string()),
            _ => Ok(name),
        }
    }

    pub fn with_secret(&self, secret: Token) -> Option<usize> {
        self.0.iter().position(|member| member.secret() == Some(secret))
    }

    pub fn with_ticket(&self, wanted: Token) -> Option<usize> {
        self.0.iter().position(|member| matches!(member.kind, Kind::Person { ticket, .. } if ticket == wanted))
    }

    /// The first of `names(1)`, `names(2)` and so on that no member has, or whose member `gives_way`.
    pub fn free_name(&self, names: impl Fn(usize) -> String, gives_way: impl Fn(&Member) -> bool) -> Option<Name> {
        let mut candidates = (1..=MAX_MEMBERS + 1).filter_map(|number| names(number).parse().ok());
        candidates.find(|&name| self.named(name).is_none_or(|index| gives_way(&self.0[index])))
    }

    pub fn check_room(&self) -> Result<(), Denial> {
        (self.0.len() < MAX_MEMBERS || self.0.iter().any(Member::has_gone)).then_some(()).ok_or(Denial::Full)
    }

    /// Returns the new member's index.
    pub fn add(&mut self, name: Name, kind: Kind) -> Result<usize, Denial> {
        if self.0.len() >= MAX_MEMBERS {
            self.0.remove(self.0.iter().position(Member::has_gone).ok_or(Denial::Full)?);
        }
        let (wins, rounds_won, has_played, pages, waiting, seat, playing) = Default::default();
        let (key, expected_until) = (name.key(), Instant::now());
        self.0.push(Member {
            name,
            key,
            kind,
            wins,
            rounds_won,
            has_played,
            pages,
            waiting,
            seat,
            playing,
            expected_until,
        });
        Ok(self.0.len() - 1)
    }

    /// A script that left before it ever played has nothing to keep.
    pub fn forget_passers_by(&mut self) {
        self.0.retain(|member| member.kind != Kind::Script || member.has_played || member.is_connected());
    }
}
