//! A game's connection to its round.

use std::sync::Arc;

use tokio::sync::{mpsc, watch};

use super::results::{PartyRound, Results};
use super::scoresheet::Scoresheet;
use super::{Round, StateReceiver};
use crate::contest::referee::{Ruling, Status};
use crate::protocol::{GameId, Name, Terms};
use crate::rules::Row;

#[derive(Clone, Copy)]
pub struct Seat {
    pub index: usize,
    pub game: GameId,
    pub name: Option<Name>,
    /// The other game, if there is only one.
    pub opponent: Option<GameId>,
}

/// Dropping it is leaving.
pub struct Link {
    pub seat: Seat,
    pub scoresheet: Arc<Scoresheet>,
    /// The attacks on this game.
    pub(super) rows: mpsc::UnboundedReceiver<Vec<Row>>,
}

impl Link {
    /// Opens a round. The links are in the order of the players.
    pub fn to_new_round(
        players: &[(GameId, Option<Name>)],
        terms: Terms,
        party: Option<PartyRound>,
        results: Arc<Results>,
    ) -> (Arc<Round>, Vec<Link>) {
        let (senders, receivers): (Vec<_>, Vec<_>) = players.iter().map(|_| mpsc::unbounded_channel()).unzip();
        let round = Arc::new(Round::new(senders, terms, party, results));
        let scoresheet = Scoresheet::new(round.clone(), players.iter().map(|&(game, _)| game).collect());
        let links = receivers.into_iter().enumerate().map(|(index, rows)| {
            let (game, name) = players[index];
            let opponent = (players.len() == 2).then(|| players[1 - index].0);
            Link { seat: Seat { index, game, name, opponent }, scoresheet: scoresheet.clone(), rows }
        });
        (round, links.collect())
    }

    pub fn round(&self) -> &Round {
        &self.scoresheet.round
    }

    pub fn ruling(&self) -> watch::Receiver<Ruling> {
        self.round().channels[self.seat.index].ruling.subscribe()
    }

    /// The game that this one's next attack hits, starting with its latest state.
    pub fn target(&self) -> StateReceiver {
        let mut target = self.round().channels[self.seat.index].target.subscribe();
        target.mark_changed();
        target
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.round().put_out(self.seat.index, Status::Left);
    }
}
