//! One match between any number of games: its referee, and what each game hears from it.
//!
//! A round has no task. A game that reports runs the referee itself, under the round's lock.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

use super::results::{PartyRound, Results};
use crate::contest::referee::{Referee, Ruling, Status};
use crate::protocol::{GameId, Identity, State, Terms};
use crate::rules::{Millis, Row};

pub struct Round {
    pub id: GameId,
    pub terms: Terms,
    /// That of the terms, or else a fresh one.
    pub seed: u64,
    /// A party's games end with their place. In a room or against the bot, a top-out waits for nobody.
    pub party: Option<PartyRound>,
    started: Instant,
    table: Mutex<Table>,
    pub seats: Vec<Seat>,
    pub results: Arc<Results>,
}

pub struct Table {
    pub referee: Referee,
    /// The latest of each game that has started.
    pub states: Vec<Option<State>>,
    /// It was ended from outside or drawn, so its places count for nothing.
    is_void: bool,
    /// The target that each game was last shown.
    shown: Vec<usize>,
}

impl Table {
    /// The one that counts.
    pub fn place(&self, index: usize) -> Option<u8> {
        self.referee.players()[index].ruling.place.filter(|_| !self.is_void)
    }

    fn abort(&mut self, clock: Millis) {
        self.is_void |= !self.referee.is_over();
        (0..self.states.len()).for_each(|index| self.referee.put_out(index, Status::Aborted, clock));
    }
}

/// One game of a round, and the ways to it.
pub struct Seat {
    pub game: GameId,
    pub identity: Option<Identity>,
    /// As a party shows the player, which its host may change in mid-game. `None` once the player is removed.
    pub shown: Mutex<Option<Identity>>,
    rows: mpsc::UnboundedSender<Vec<Row>>,
    pub ruling: watch::Sender<Ruling>,
    /// The game that its next attack hits.
    pub target: watch::Sender<Option<State>>,
}

impl Seat {
    /// With the attacks on it.
    pub fn new(game: GameId, identity: Option<Identity>) -> (Seat, mpsc::UnboundedReceiver<Vec<Row>>) {
        let (rows, attacks) = mpsc::unbounded_channel();
        let shown = Mutex::new(identity);
        (
            Seat { game, identity, shown, rows, ruling: watch::Sender::default(), target: watch::Sender::default() },
            attacks,
        )
    }
}

impl Round {
    pub fn new(seats: Vec<Seat>, terms: Terms, party: Option<PartyRound>, results: Arc<Results>) -> Round {
        let referee = Referee::new(seats.len());
        let shown = referee.players().iter().map(|player| player.target).collect();
        Round {
            id: GameId::random(),
            terms,
            seed: terms.seed.unwrap_or_else(rand::random),
            party,
            started: Instant::now(),
            table: Mutex::new(Table { referee, states: vec![None; seats.len()], is_void: false, shown }),
            seats,
            results,
        }
    }

    /// `ms` is the time played, and `attack` the rows that the change sent.
    pub(super) fn report(&self, index: usize, state: &State, ms: Millis, attack: &[Row]) {
        self.change(Some(index), |table, clock| {
            table.states[index] = Some(*state);
            if !attack.is_empty()
                && let Some(target) = table.referee.attack(index)
            {
                let _ = self.seats[target].rows.send(attack.to_vec());
            }
            let status = state.event.map_or(Status::Playing, Status::from);
            self.abort_if_unfair(table, index, status, clock);
            table.referee.report(index, ms, status, clock);
        });
    }

    pub fn put_out(&self, index: usize, status: Status) {
        self.change(None, |table, clock| {
            self.abort_if_unfair(table, index, status, clock);
            table.referee.put_out(index, status, clock);
        });
    }

    /// Ends every game that still runs as `aborted`. The match has no winner.
    pub fn abort(&self) {
        self.change(None, Table::abort);
    }

    /// For games that went out on the same turn, where the order of their reports is mere chance.
    pub(super) fn call_draw(&self) {
        self.table.lock().is_void = true;
    }

    /// Nobody wins a duel against a player who was cut off, or any match by a socket that the server closed.
    fn abort_if_unfair(&self, table: &mut Table, index: usize, status: Status, clock: Millis) {
        let is_cut_off = status == Status::Aborted && self.party.is_none();
        let is_shut_out = status == Status::Left && self.results.is_stopping();
        if table.referee.players()[index].is_playing() && (is_cut_off || is_shut_out) {
            table.abort(clock);
        }
    }

    /// Gives the places that have waited long enough, and shows how things stand.
    pub fn inspect<T>(&self, read: impl FnOnce(&Table) -> T) -> T {
        self.change(None, |table, clock| table.referee.settle(clock));
        read(&self.table.lock())
    }

    /// Only the games for which there is news are woken, so a key costs the same however many play.
    fn change(&self, moved: Option<usize>, change: impl FnOnce(&mut Table, Millis)) {
        let table = &mut *self.table.lock();
        change(table, self.started.elapsed().as_millis() as Millis);
        for ((player, shown), seat) in table.referee.players().iter().zip(&mut table.shown).zip(&self.seats) {
            let has_turned = std::mem::replace(shown, player.target) != player.target;
            if has_turned || player.is_playing() && moved == Some(player.target) {
                seat.target.send_replace(table.states[player.target]);
            }
            if *seat.ruling.borrow() != player.ruling {
                seat.ruling.send_replace(player.ruling);
            }
        }
    }
}
