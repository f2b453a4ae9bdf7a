//! What happens to a party, and what it wants done in return.

use std::sync::Arc;

use super::nametag::Owners;
use crate::contest::referee::Status;
use crate::protocol::party::{Denial, Greeting, ToPage};
use crate::protocol::{GameId, Identity, Level, Name, PlayerId, Terms};

/// A later connection has a higher one.
pub type ConnectionId = u64;

pub enum Input {
    /// Comes before each of the others, and as time passes.
    Look(Situation),
    /// With the player whose key it has shown.
    OpenPage(ConnectionId, Greeting, Option<PlayerId>),
    /// A game socket, which waits for the next round.
    OpenGame(ConnectionId, Credential),
    /// A page's [command](crate::protocol::party::Command).
    Text(ConnectionId, String),
    Close(ConnectionId, Parting),
}

#[derive(Clone, Default)]
pub struct Situation {
    /// Of the latest round.
    pub seats: Vec<Seat>,
    /// How many more built-in bots the server lets play.
    pub free_bots: usize,
    pub is_draining: bool,
    /// `None` only until the first look.
    pub owners: Option<Arc<dyn Owners>>,
}

#[derive(Clone, Copy)]
pub struct Seat {
    pub game: GameId,
    pub status: Status,
    /// Whether it has got past the countdown.
    pub has_started: bool,
    pub place: Option<u8>,
    /// Of its stack, with the rows that are on their way.
    pub height: usize,
}

/// How a game socket says whose it is.
#[derive(Clone, PartialEq)]
pub enum Credential {
    /// A script's.
    Name(Option<Name>),
    /// That of a script with a key.
    Player(PlayerId),
    /// The lobby socket gives it to a person's page, which may also have a key.
    Ticket(String, Option<PlayerId>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parting {
    /// The client said so, as a browser does when a tab is closed or reloaded.
    Closed,
    Lost,
}

#[derive(Debug)]
pub enum Effect {
    Tell(ConnectionId, ToPage),
    /// The party has done with this connection.
    Deny(ConnectionId, Denial),
    Start {
        number: u64,
        terms: Terms,
        /// Each as the results will have it.
        players: Vec<(Identity, Starter)>,
    },
    /// The player in this seat leaves the round.
    PutOut(usize),
    /// The round ends now, and counts for nobody.
    Abort,
}

#[derive(Debug)]
pub enum Starter {
    Game(ConnectionId),
    Bot(Level),
}
