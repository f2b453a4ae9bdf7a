//! One match between any number of games: its referee, and the [`Link`] of each game to it.
//!
//! A round has no task. A game that reports runs the referee itself, under the round's lock.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::Instant;

use super::link::{Answer, Link, Report, Seat};
use crate::contest::referee::{Referee, Status};
use crate::protocol::State;
use crate::rules::Millis;

pub struct Round {
    started: Instant,
    table: Mutex<Table>,
    answers: Vec<watch::Sender<Answer>>,
}

pub struct Table {
    pub referee: Referee,
    /// The latest of each game that has started.
    pub states: Vec<Option<State>>,
    /// The target that each game was last shown.
    shown: Vec<usize>,
}

impl Round {
    /// The links are in the order of the seats.
    pub fn open(seats: impl ExactSizeIterator<Item = Seat>) -> (Arc<Round>, Vec<Link>) {
        let referee = Referee::new(seats.len());
        let shown = referee.players().iter().map(|player| player.target).collect();
        let table = Mutex::new(Table { referee, states: vec![None; seats.len()], shown });
        let answers = (0..seats.len()).map(|_| watch::Sender::default()).collect();
        let round = Arc::new(Round { started: Instant::now(), table, answers });
        let link = |(index, seat)| Link::to_round(seat, round.clone(), index, round.answers[index].subscribe());
        let links = seats.enumerate().map(link).collect();
        (round, links)
    }

    pub(super) fn receive(&self, index: usize, report: &Report) {
        self.change(Some(index), |table, clock| {
            table.states[index] = report.state.or(table.states[index]);
            table.referee.receive(index, &report.tally, clock);
        });
    }

    pub fn put_out(&self, index: usize, status: Status) {
        self.change(None, |table, clock| table.referee.put_out(index, status, clock));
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
        for ((player, shown), answer) in table.referee.players().iter().zip(&mut table.shown).zip(&self.answers) {
            let has_turned = std::mem::replace(shown, player.target) != player.target;
            let sees_change = has_turned || player.is_playing() && moved == Some(player.target);
            if sees_change || answer.borrow().ruling != player.ruling {
                answer.send_replace(Answer { ruling: player.ruling.clone(), target: table.states[player.target] });
            }
        }
    }
}
