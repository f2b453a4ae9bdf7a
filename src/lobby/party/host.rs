//! Who runs a party. The founder, who has the secret from its creation, does so whenever present.

use tokio::time::Instant;

use super::Parting;
use super::members::{Members, page_return};
use crate::protocol::Token;

pub struct Host {
    founder: Holder,
    /// A stand-in who has stopped being a member, and so cannot be found among them.
    sitting_out: Option<Holder>,
}

/// Someone whose secret gives the role, member or not.
struct Holder {
    secret: Token,
    pages: usize,
    /// `None` before the founder's first visit: a party that a script made does not fall to its first guest.
    expected_until: Option<Instant>,
}

impl Holder {
    fn is_expected(&self) -> bool {
        self.pages > 0 || self.expected_until.is_none_or(|until| Instant::now() < until)
    }
}

impl Host {
    pub fn new(founder: Token) -> Host {
        Host { founder: Holder { secret: founder, pages: 0, expected_until: None }, sitting_out: None }
    }

    /// The secret of the one who is the host now.
    pub fn secret(&self, members: &Members) -> Option<Token> {
        let stand_in = || members.0.iter().filter(|member| !member.has_gone()).find_map(|member| member.secret());
        self.holders().find(|holder| holder.is_expected()).map(|holder| holder.secret).or_else(stand_in)
    }

    /// Whether a page with this secret would be the host's once it is in.
    pub fn answers_to(&self, secret: Token, members: &Members) -> bool {
        secret == self.founder.secret || self.secret(members) == Some(secret)
    }

    pub fn is_connected(&self) -> bool {
        self.holders().any(|holder| holder.pages > 0)
    }

    pub fn page_opened(&mut self, secret: Token) {
        if let Some(holder) = self.holder_of(secret) {
            holder.pages += 1;
        }
    }

    pub fn page_closed(&mut self, secret: Token, parting: Parting) {
        if let Some(holder) = self.holder_of(secret) {
            (holder.pages, holder.expected_until) = (holder.pages - 1, Some(Instant::now() + page_return(parting)));
        }
    }

    pub fn stays_without_playing(&mut self, secret: Token, watching_pages: usize) {
        if secret != self.founder.secret {
            let expected_until = Some(Instant::now() + page_return(Parting::Lost));
            self.sitting_out = Some(Holder { secret, pages: watching_pages, expected_until });
        }
    }

    /// Nobody waits for one who has said goodbye.
    pub fn leaves(&mut self, secret: Token) {
        if let Some(holder) = self.holder_of(secret) {
            holder.expected_until = Some(Instant::now());
        }
    }

    /// In the order of their claims.
    fn holders(&self) -> impl Iterator<Item = &Holder> {
        std::iter::once(&self.founder).chain(&self.sitting_out)
    }

    fn holder_of(&mut self, secret: Token) -> Option<&mut Holder> {
        std::iter::once(&mut self.founder).chain(&mut self.sitting_out).find(|holder| holder.secret == secret)
    }
}
