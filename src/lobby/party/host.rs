//! Who runs a party. The founder, who has the secret from its creation, does so whenever present.

use tokio::time::Instant;

use super::Parting;
use super::members::{Members, page_return};
use crate::protocol::Token;

pub struct Host {
    /// `None` once the founder has left for good.
    founder: Option<Token>,
    pages: usize,
    /// `None` before the founder's first visit: a party that a script made does not fall to its first guest.
    expected_until: Option<Instant>,
}

impl Host {
    pub fn new(founder: Token) -> Host {
        Host { founder: Some(founder), pages: 0, expected_until: None }
    }

    /// The secret of the one who is the host now.
    pub fn secret(&self, members: &Members) -> Option<Token> {
        let is_expected = self.pages > 0 || self.expected_until.is_none_or(|until| Instant::now() < until);
        let deputy = || members.0.iter().filter(|member| !member.has_gone()).find_map(|member| member.secret());
        self.founder.filter(|_| is_expected).or_else(deputy)
    }

    pub fn is_connected(&self) -> bool {
        self.founder.is_some() && self.pages > 0
    }

    pub fn page_opened(&mut self, secret: Token) {
        self.pages += usize::from(self.founder == Some(secret));
    }

    pub fn page_closed(&mut self, secret: Token, parting: Parting) {
        if self.founder == Some(secret) {
            (self.pages, self.expected_until) = (self.pages - 1, Some(Instant::now() + page_return(parting)));
        }
    }

    /// A deputy who stops being a member becomes the founder, or would lose the party too.
    pub fn stays_without_playing(&mut self, secret: Token, watching_pages: usize) {
        let expected_until = Some(Instant::now() + page_return(Parting::Lost));
        *self = Host { founder: Some(secret), pages: watching_pages, expected_until };
    }

    pub fn leaves(&mut self, secret: Token) {
        self.founder = self.founder.filter(|&founder| founder != secret);
    }
}
