//! Who won a match, and which rows travel.
//!
//! Each player's game holds a `Referee`, and the two exchange [`Tally`]s. A tally holds running totals, so it may be
//! lost, repeated or overtaken on the way. Two winners are impossible: the only way to win is to hear that the opponent
//! topped out, and whoever tops out has lost for good. A player wins only on reaching the time of that top-out, so
//! lagging on purpose wins nothing.

#[cfg(test)]
mod tests;

use crate::rules::{Millis, Row};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Playing,
    ToppedOut,
    /// Said on a player's behalf, by whoever sees that player go.
    Left,
    /// Said on a player's behalf, by a server that can no longer hear that player's.
    Unreachable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Lost,
    Won,
    OpponentLeft,
    Aborted,
}

/// All that one side needs to know of the other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub status: Status,
    /// The time played at the top-out.
    pub ms: Millis,
    /// Rows sent since the match began.
    pub sent: u64,
    /// The last of those rows: all that the opponent is not yet known to have.
    pub rows: Vec<Row>,
    /// Rows received since the match began.
    pub received: u64,
}

#[derive(Debug, Default)]
pub struct Referee {
    tally: Tally,
    outcome: Option<Outcome>,
    wins_at: Option<Millis>,
}

impl Referee {
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Once it is set, it never changes.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn attack(&mut self, rows: impl IntoIterator<Item = Row>) {
        for row in rows {
            self.tally.rows.push(row);
            self.tally.sent += 1;
        }
    }

    /// The time played at which the opponent topped out.
    pub fn wins_at(&self) -> Option<Millis> {
        self.wins_at
    }

    /// The player's game has lasted until `time`.
    pub fn reach(&mut self, time: Millis) {
        self.outcome = self.outcome.or(self.wins_at.filter(|&at| at <= time).map(|_| Outcome::Won));
    }

    pub fn top_out(&mut self, time: Millis) {
        if self.outcome.is_none() {
            self.outcome = Some(Outcome::Lost);
            (self.tally.status, self.tally.ms) = (Status::ToppedOut, time);
        }
    }

    /// Takes in the opponent's tally, and returns the rows in it that are new.
    pub fn receive<'a>(&mut self, theirs: &'a Tally) -> &'a [Row] {
        self.wins_at = self.wins_at.or((theirs.status == Status::ToppedOut).then_some(theirs.ms));
        self.outcome = self.outcome.or(match theirs.status {
            Status::Playing | Status::ToppedOut => None,
            Status::Left => Some(Outcome::OpponentLeft),
            Status::Unreachable => Some(Outcome::Aborted),
        });
        let mine = &mut self.tally;
        let unconfirmed = last(&mine.rows, mine.sent.saturating_sub(theirs.received)).len();
        mine.rows.drain(..mine.rows.len() - unconfirmed);
        let new = last(&theirs.rows, theirs.sent.saturating_sub(mine.received));
        mine.received += new.len() as u64;
        new
    }
}

/// At most `count` rows from the end.
fn last(rows: &[Row], count: u64) -> &[Row] {
    &rows[rows.len() - count.min(rows.len() as u64) as usize..]
}
