//! Where games start: who is playing, and who meets whom.

mod admission;
pub mod bookings;
mod bot_player;
mod connection;
mod farewells;
mod opponent_view;
pub mod party;
pub mod registry;
pub mod rejoins;
pub mod rooms;
pub mod roster;
mod runner;
mod seating;
mod start;
#[cfg(test)]
pub mod tests;
mod throttle;
mod timed;
mod timed_player;
mod versus;
mod waiting_player;

use std::sync::Arc;

use crate::game::SharedTiles;
use crate::game::results::Results;
use crate::protocol::{Opponent, Wanted};
use crate::rules::TileList;
pub use admission::Admission;
pub use connection::{Closing, Connection, Received};
use party::Parties;
use rejoins::Rejoins;
use rooms::Rooms;
use roster::Roster;
pub use runner::{Runner, Unavailable};
pub use seating::{Entrant, NoRound, Seating, ignore_keys};
pub use throttle::Throttle;

pub struct Lobby {
    pub runner: Arc<Runner>,
    pub rooms: Arc<Rooms>,
    pub parties: Parties,
    pub rejoins: Arc<Rejoins>,
    pub roster: Roster,
    record_all: bool,
    tiles: Option<SharedTiles>,
}

#[derive(Default)]
pub struct Options {
    pub tiles: Option<TileList>,
    pub max_bots: usize,
    pub record_all: bool,
}

impl Lobby {
    pub fn new(Options { tiles, max_bots, record_all }: Options, results: Arc<Results>) -> Arc<Lobby> {
        Arc::new(Lobby {
            runner: Arc::new(Runner::new(max_bots, results)),
            rooms: Arc::default(),
            parties: Parties::default(),
            rejoins: Arc::default(),
            roster: Roster::default(),
            record_all,
            tiles: tiles.map(SharedTiles::new),
        })
    }

    /// Whether there is room for the request now. It changes nothing, and comes before [`Lobby::admit`].
    pub fn check(&self, game: &Wanted) -> Result<(), Unavailable> {
        match game {
            _ if self.runner.is_draining() => Err(Unavailable::Draining),
            Wanted::Versus(Opponent::Bot(_), _) if self.runner.bots.available_permits() == 0 => {
                Err(Unavailable::TooManyBots)
            }
            _ => Ok(()),
        }
    }
}
