//! Why a game was lost.

use serde::Serialize;

use super::grade::Grade;
use super::turns::{RECENT, Turn, Turns};
use super::verdict::Verdict;
use crate::bots::expert::field::{Field, ROWS};
use crate::rules::{Board, Millis};

const SPIKE_ROWS: usize = 8;
/// Garbage that is on the board or waits at the end. Fewer rows than this did not lose the game.
const PRESSURE_ROWS: usize = 6;
/// Speed is the cause if gravity overtook half of this many last pieces.
const LAST_PIECES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Spike,
    Pressure,
    Misdrop,
    Speed,
    Stack,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Defeat {
    pub cause: Cause,
    /// One sentence.
    pub why: String,
    pub decided: Moment,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Moment {
    pub t: Millis,
    /// `None` if it was no lock.
    pub piece: Option<u64>,
}

/// What the pieces so far say of a defeat to come. It does not grow with the game.
#[derive(Default)]
pub struct Evidence {
    /// Each with the holes that there were before it, which are more for each later one.
    unmended: Vec<(u32, Verdict)>,
    /// Of the last pieces: whether gravity overtook each, and its lock.
    overtaken: Vec<(bool, Moment)>,
    /// Since the board was last free of garbage: when the first row arrived, and how many have.
    siege: Option<(Millis, usize)>,
    /// The lock since which the stack has been over half the board's height.
    high_since: Option<Moment>,
}

impl Evidence {
    pub fn add(&mut self, turn: &Turn, verdict: &Verdict) {
        let lock = Moment { t: verdict.t, piece: Some(verdict.piece) };
        let position = &turn.sight.position;
        let (before, after) = (own_holes(&position.board, position.garbage), own_holes(&turn.after.0, turn.after.1));
        self.unmended.retain(|&(holes, _)| after > holes);
        // What gravity did was no drop of the player's.
        if verdict.judgement.grade == Grade::Blunder && !turn.overtaken {
            self.unmended.push((before, verdict.clone()));
        }

        self.overtaken.push((turn.overtaken, lock));
        self.overtaken.drain(..self.overtaken.len().saturating_sub(LAST_PIECES));
        if turn.figures.received > 0 {
            self.siege.get_or_insert((verdict.t, 0)).1 += turn.figures.received;
        }
        self.siege = self.siege.filter(|_| turn.after.1 > 0 || turn.waiting > 0);
        self.high_since = (turn.figures.height > 10).then(|| self.high_since.unwrap_or(lock));
    }

    /// For a game that has topped out.
    pub fn defeat(&self, end: &Turns) -> Defeat {
        let now = end.playback.engine.now();
        self.spike(end, now)
            .or_else(|| self.pressure(end, now))
            .or_else(|| self.misdrop())
            .or_else(|| self.speed())
            .unwrap_or_else(|| self.stack(now))
    }

    fn spike(&self, end: &Turns, now: Millis) -> Option<Defeat> {
        let recent = end.arrivals.iter().filter(|&&(time, _)| now - time <= RECENT);
        let (&(t, _), rows) = (recent.clone().next()?, recent.map(|&(_, rows)| rows).sum::<usize>());
        let why = format!("Lost to a spike: {rows} rows arrived in the last 4 seconds.");
        (rows >= SPIKE_ROWS).then_some(Defeat { cause: Cause::Spike, why, decided: Moment { t, piece: None } })
    }

    fn pressure(&self, end: &Turns, now: Millis) -> Option<Defeat> {
        let (since, arrived) = self.siege.unwrap_or((end.turn_started, 0));
        let arrived = arrived + end.received;
        let left = arrived.min(usize::from(end.garbage()) + end.playback.engine.incoming());
        let seconds = (now - since).div_ceil(1000);
        let why = format!(
            "Lost to pressure: {arrived} garbage rows arrived in the last {seconds} seconds, and {left} of them were not dug out."
        );
        let decided = self.high_since.filter(|lock| lock.t >= since).unwrap_or(Moment { t: since, piece: None });
        (left >= PRESSURE_ROWS).then_some(Defeat { cause: Cause::Pressure, why, decided })
    }

    fn misdrop(&self) -> Option<Defeat> {
        let (_, Verdict { piece, t, judgement }) =
            self.unmended.iter().rev().max_by_key(|(_, blunder)| blunder.judgement.loss)?;
        let (letter, reason) = (judgement.played.shape.letter(), judgement.reason.as_deref()?);
        let damage = reason.split(", one column off").next().unwrap_or(reason);
        let why = format!("Lost to a misdrop that was never mended: piece {piece}, the {letter}, {damage}.");
        Some(Defeat { cause: Cause::Misdrop, why, decided: Moment { t: *t, piece: Some(*piece) } })
    }

    fn speed(&self) -> Option<Defeat> {
        let locks: Vec<_> = self.overtaken.iter().filter(|(overtaken, _)| *overtaken).map(|&(_, lock)| lock).collect();
        let (&decided, count, last) = (locks.first()?, locks.len(), self.overtaken.len());
        let why = format!("Lost to speed: gravity locked {count} of the last {last} pieces before they were placed.");
        (2 * count >= last).then_some(Defeat { cause: Cause::Speed, why, decided })
    }

    fn stack(&self, now: Millis) -> Defeat {
        let since = self.high_since.and_then(|lock| lock.piece);
        let why = match since {
            Some(piece) => format!(
                "Lost to the stack: it was over half the board high from piece {piece} on, and never came down."
            ),
            None => "Lost to the stack: it left no room for the next piece.".into(),
        };
        Defeat { cause: Cause::Stack, why, decided: self.high_since.unwrap_or(Moment { t: now, piece: None }) }
    }
}

/// The covered cells above the garbage.
fn own_holes(board: &Board, garbage: u8) -> u32 {
    Field::of(board).holes().iter().map(|holes| (holes >> garbage.min(ROWS)).count_ones()).sum()
}
