//! How a connection talks to a party. It is the same whether the party's task is here or on another server.

use std::sync::Arc;

use tokio::sync::{mpsc, watch};

use super::Frame;
use crate::lobby::Seating;
use crate::protocol::party::{Code, Denial, Greeting};
use crate::protocol::{GameId, Name, Token};

pub type VisitId = u64;
/// Each input gets a few replies at most, and a socket pays for its inputs, so neither queue needs a bound.
pub type Replies = mpsc::UnboundedSender<(VisitId, Reply)>;

#[derive(Clone)]
pub struct Party {
    pub code: Code,
    pub inbox: mpsc::UnboundedSender<(Code, Input)>,
    pub frames: watch::Receiver<Arc<Frame>>,
}

pub enum Input {
    Open(VisitId, Visitor, Replies),
    /// A page's [command](crate::protocol::party::Command).
    Text(VisitId, String),
    Close(VisitId, Parting),
    /// The party gives way to a new one.
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Visitor {
    /// It gets the party's summary.
    Reader,
    Page(Greeting),
    /// A game socket, until its round starts.
    Player(Who, GameId),
    /// It only learns whether such a player would be let in.
    Probe(Who),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Script(Option<Name>),
    /// By the ticket that the lobby gave its page.
    Person(Token),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parting {
    /// The client said so, as a browser does when a tab is closed or reloaded.
    Closed,
    Lost,
}

pub enum Reply {
    /// A player is let in, or has a new name.
    Name(Name),
    Seated(Seating),
    /// JSON for a page or a reader.
    Text(String),
    /// The last reply.
    Denied(Denial),
}

/// Dropping it closes the visit.
pub struct Visit {
    id: VisitId,
    pub party: Party,
    replies: mpsc::UnboundedReceiver<(VisitId, Reply)>,
    pub parting: Parting,
}

impl Party {
    pub fn visit(&self, visitor: Visitor) -> Visit {
        let (id, (sender, replies)) = (rand::random(), mpsc::unbounded_channel());
        self.send(Input::Open(id, visitor, sender));
        Visit { id, party: self.clone(), replies, parting: Parting::Lost }
    }

    pub fn send(&self, input: Input) {
        if let Err(mpsc::error::SendError((_, Input::Open(id, _, replies)))) = self.inbox.send((self.code, input)) {
            let _ = replies.send((id, Reply::Denied(Denial::Unknown)));
        }
    }
}

impl Visit {
    /// Cancel safe.
    pub async fn reply(&mut self) -> Reply {
        self.replies.recv().await.map_or(Reply::Denied(Denial::Unknown), |(_, reply)| reply)
    }

    pub fn say(&self, text: String) {
        self.party.send(Input::Text(self.id, text));
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.party.send(Input::Close(self.id, self.parting));
    }
}
