//! What a party and a visitor on another server say to each other, and how that travels.

use std::sync::Arc;

use super::MatchId;
use super::convert::{Convert, convert_enum};
use crate::contest::outbox::Outbox;
use crate::game::Seat;
use crate::lobby::party::{Frame, Parting, Visitor, Who};
use crate::protocol::Name;
use crate::protocol::party::{Code, Denial, Greeting};

/// One side of a visit: what it has said, and how many of the other side's items it has heard.
#[derive(Debug, PartialEq)]
pub struct Talk<T> {
    pub said: Outbox<T>,
    pub heard: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FromGuest {
    Open(Code, Visitor),
    Text(String),
    Close(Parting),
}

#[derive(Clone, Debug, PartialEq)]
pub enum FromHost {
    Name(Name),
    Seated(MatchId, Seat),
    Text(String),
    Denied(Denial),
}

pub mod wire {
    use serde::{Deserialize, Serialize};

    use crate::cluster::message::matches::wire::{Outbox, Seat};
    use crate::protocol::party::Code;
    use crate::protocol::{GameId, Name, Token};

    #[derive(Serialize, Deserialize)]
    pub struct Talk<T> {
        pub said: Outbox<T>,
        pub heard: u64,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum FromGuest {
        Read(Code),
        Join(Code, Token, Option<String>),
        Watch(Code, Option<Token>),
        Play(Code, Who, GameId),
        Probe(Code, Who),
        Text(String),
        Close(Parting),
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Who {
        Script(Option<Name>),
        Person(Token),
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Parting {
        Closed,
        Lost,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum FromHost {
        Name(Name),
        Seated(u64, Seat),
        Text(String),
        Denied(Denial),
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Denial {
        Unknown,
        Full,
        TooManyWatchers,
        NameTaken,
        Removed,
        NoSuchTicket,
        Replaced,
        Left,
        Unreachable,
    }

    /// Each text with its number.
    #[derive(Serialize, Deserialize)]
    pub struct Frame {
        pub lobby: (u64, String),
        pub boards: (u64, String),
        pub changes: String,
    }
}

convert_enum!(Parting: Closed = Closed, Lost = Lost);
convert_enum!(Denial:
    Unknown = Unknown, Full = Full, TooManyWatchers = TooManyWatchers, NameTaken = NameTaken, Removed = Removed,
    NoSuchTicket = NoSuchTicket, Replaced = Replaced, Left = Left, Unreachable = Unreachable);

impl<T: Convert> Convert for Talk<T> {
    type Wire = wire::Talk<T::Wire>;

    fn to_wire(&self) -> Self::Wire {
        wire::Talk { said: self.said.to_wire(), heard: self.heard }
    }

    fn from_wire(wire::Talk { said, heard }: Self::Wire) -> Option<Talk<T>> {
        Some(Talk { said: Outbox::from_wire(said)?, heard })
    }
}

impl Convert for FromGuest {
    type Wire = wire::FromGuest;

    fn to_wire(&self) -> wire::FromGuest {
        let on_wire = |who| match who {
            Who::Script(name) => wire::Who::Script(name),
            Who::Person(ticket) => wire::Who::Person(ticket),
        };
        match self.clone() {
            FromGuest::Open(code, Visitor::Reader) => wire::FromGuest::Read(code),
            FromGuest::Open(code, Visitor::Page(Greeting::Join { secret, name })) => {
                wire::FromGuest::Join(code, secret, name)
            }
            FromGuest::Open(code, Visitor::Page(Greeting::Watch { secret })) => wire::FromGuest::Watch(code, secret),
            FromGuest::Open(code, Visitor::Player(who, game)) => wire::FromGuest::Play(code, on_wire(who), game),
            FromGuest::Open(code, Visitor::Probe(who)) => wire::FromGuest::Probe(code, on_wire(who)),
            FromGuest::Text(text) => wire::FromGuest::Text(text),
            FromGuest::Close(parting) => wire::FromGuest::Close(parting.to_wire()),
        }
    }

    fn from_wire(wire: wire::FromGuest) -> Option<FromGuest> {
        let read = |who| match who {
            wire::Who::Script(name) => Who::Script(name),
            wire::Who::Person(ticket) => Who::Person(ticket),
        };
        Some(match wire {
            wire::FromGuest::Read(code) => FromGuest::Open(code, Visitor::Reader),
            wire::FromGuest::Join(code, secret, name) => {
                FromGuest::Open(code, Visitor::Page(Greeting::Join { secret, name }))
            }
            wire::FromGuest::Watch(code, secret) => FromGuest::Open(code, Visitor::Page(Greeting::Watch { secret })),
            wire::FromGuest::Play(code, who, game) => FromGuest::Open(code, Visitor::Player(read(who), game)),
            wire::FromGuest::Probe(code, who) => FromGuest::Open(code, Visitor::Probe(read(who))),
            wire::FromGuest::Text(text) => FromGuest::Text(text),
            wire::FromGuest::Close(parting) => FromGuest::Close(Parting::from_wire(parting)?),
        })
    }
}

impl Convert for FromHost {
    type Wire = wire::FromHost;

    fn to_wire(&self) -> wire::FromHost {
        match self.clone() {
            FromHost::Name(name) => wire::FromHost::Name(name),
            FromHost::Seated(match_id, seat) => wire::FromHost::Seated(match_id, seat.to_wire()),
            FromHost::Text(text) => wire::FromHost::Text(text),
            FromHost::Denied(denial) => wire::FromHost::Denied(denial.to_wire()),
        }
    }

    fn from_wire(wire: wire::FromHost) -> Option<FromHost> {
        Some(match wire {
            wire::FromHost::Name(name) => FromHost::Name(name),
            wire::FromHost::Seated(match_id, seat) => FromHost::Seated(match_id, Seat::from_wire(seat)?),
            wire::FromHost::Text(text) => FromHost::Text(text),
            wire::FromHost::Denied(denial) => FromHost::Denied(Denial::from_wire(denial)?),
        })
    }
}

impl Convert for Arc<Frame> {
    type Wire = wire::Frame;

    fn to_wire(&self) -> wire::Frame {
        let Frame { lobby_number, lobby, boards_number, boards, changes } = Frame::clone(self);
        wire::Frame { lobby: (lobby_number, lobby), boards: (boards_number, boards), changes }
    }

    fn from_wire(
        wire::Frame { lobby: (lobby_number, lobby), boards: (boards_number, boards), changes }: wire::Frame,
    ) -> Option<Arc<Frame>> {
        Some(Arc::new(Frame { lobby_number, lobby, boards_number, boards, changes }))
    }
}
