//! Gathers the games of a match into its one result.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::Round;
use super::results::{MatchResult, Outcome, Record, SeatResult};
use crate::contest::rating::Contender;
use crate::contest::referee::Contestant;
use crate::protocol::GameId;
use crate::rules::Millis;

/// A game in which no key is pressed reports only when its piece falls, which may be once a second.
const USUAL_LAG: Millis = 1100;

/// Each link and each recorder of the round holds it. When the last has gone, it submits the result.
pub struct Scoresheet {
    pub round: Arc<Round>,
    ended: Mutex<Ended>,
    _counted: TaskTrackerToken,
}

#[derive(Default)]
struct Ended {
    /// Those that have yet to be submitted.
    records: Vec<Record>,
    /// Also of the games that have gone ahead.
    contenders: HashMap<GameId, Contender>,
    /// False for a round that is called off in its countdown.
    was_played: bool,
}

impl Scoresheet {
    pub fn new(round: Arc<Round>) -> Arc<Scoresheet> {
        let _counted = round.results.recorders.token();
        Arc::new(Scoresheet { round, ended: Mutex::default(), _counted })
    }

    /// A game waits here if its match is about to end. Otherwise it goes ahead, so that its player can have the replay.
    pub(super) fn add(&self, mut record: Record) {
        // Without a key, the name that the host has given is the only one that the player has.
        let seat = self.round.seats.iter().find(|seat| seat.game == record.id);
        if let Some(shown) = seat.and_then(|seat| *seat.shown.lock()).filter(|shown| shown.player().is_none()) {
            record.identity = Some(shown);
        }
        let goes_on = self.round.inspect(|table| {
            let lags = |last: &Contestant| last.is_playing() && last.ms.unwrap_or(0) + USUAL_LAG < record.figures.ms;
            table.referee.playing() > 1 || table.referee.players().iter().any(lags)
        });
        let mut ended = self.ended.lock();
        ended.was_played = true;
        ended.contenders.extend(record.contender().map(|contender| (record.id, contender)));
        ended.records.push(record);
        if goes_on {
            self.submit(&mut ended, false);
        }
    }

    fn submit(&self, ended: &mut Ended, is_over: bool) {
        let Round { id, terms, seed, party, .. } = *self.round;
        let seats = self.round.inspect(|table| {
            let seats = self.round.seats.iter().enumerate().map(|(index, seat)| SeatResult {
                game: seat.game,
                place: table.place(index),
                contender: ended.contenders.get(&seat.game).copied(),
                record: ended.records.extract_if(.., |record| record.id == seat.game).next().map(Box::new),
            });
            seats.collect()
        });
        let result = MatchResult { id, terms, seed, party, seats, is_over };
        self.round.results.submit(Outcome::Match(result));
    }
}

impl Drop for Scoresheet {
    fn drop(&mut self) {
        let mut ended = self.ended.lock();
        if ended.was_played {
            self.submit(&mut ended, true);
        }
    }
}
