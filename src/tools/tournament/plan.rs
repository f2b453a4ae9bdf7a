//! Who plays what, and where.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::entrant::Entrant;
use crate::contest::ranking::Contest;
use crate::engine::{MatchTerms, Pace};
use crate::game::turns::TurnClock;
use crate::lobby::Lobby;
use crate::rules::Ruleset;
use crate::server::Scoreboard;
use crate::tools::program::Environment;

pub struct Tournament {
    pub entrants: Vec<Entrant>,
    pub format: Format,
    pub ruleset: Ruleset,
    pub terms: MatchTerms,
    pub seeds: Vec<u64>,
    /// `None` is the real clock.
    pub turns: Option<TurnClock>,
    /// For each game, on its clock.
    pub time_limit: Duration,
    pub jobs: usize,
    pub out: Option<PathBuf>,
    /// For the entrants' programs.
    pub environment: Environment,
    pub venue: Venue,
}

#[derive(Clone, Copy)]
pub enum Format {
    RoundRobin { pace: Pace },
    Solo { pieces: u64, mode: Option<Contest> },
}

impl Format {
    /// The leaderboard whose goal and figure a solo tournament has.
    pub(super) fn mode(self) -> Option<Contest> {
        match self {
            Format::Solo { mode, .. } => mode,
            Format::RoundRobin { .. } => None,
        }
    }
}

impl Tournament {
    /// The pace that entrants are held to in real time, under gravity.
    pub(super) fn real_pace(&self) -> Option<Pace> {
        match self.format {
            Format::RoundRobin { pace } if self.turns.is_none() => Some(pace),
            _ => None,
        }
    }
}

/// The tournament's own server.
pub struct Venue {
    pub lobby: Arc<Lobby>,
    pub scoreboard: Arc<Scoreboard>,
    pub listener: SocketAddr,
    /// The same server, as this machine reaches it.
    pub local: SocketAddr,
}
