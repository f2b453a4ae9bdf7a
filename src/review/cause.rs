//! Why a game was lost.

use serde::Serialize;

use super::fault::Fault;
use super::grade::Grade;
use super::turns::{RECENT, Turn, Turns};
use super::verdict::Verdict;
use crate::bots::Position;
use crate::bots::expert::field::Field;
use crate::rules::{Board, Millis};

/// Half the board.
const LOW: u8 = 10;
/// The stack's last climb starts this many pieces before it is high for good.
const CLIMB: u64 = 10;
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
    /// Blunders, each with the board as it was before, to which the game has never come back.
    unmended: Vec<(Condition, Verdict)>,
    /// Of the last pieces: whether gravity overtook each, and its lock.
    overtaken: Vec<(bool, Moment)>,
    /// Since the board was last free of garbage: when rows began to arrive, and how many have.
    siege: Option<(Millis, usize)>,
    /// The lock since which the stack has been high.
    high_since: Option<Moment>,
}

#[derive(Clone, Copy)]
struct Condition {
    /// Above the garbage.
    holes: u32,
    /// All low stacks count as one.
    height: u8,
}

impl Condition {
    fn of(board: &Board, garbage: u8) -> Condition {
        let field = Field::of(board);
        Condition { holes: field.above(garbage).hole_count(), height: field.highest().max(LOW) }
    }
}

impl Evidence {
    pub fn add(&mut self, turn: &Turn, verdict: &Verdict) {
        let lock = Moment { t: verdict.t, piece: Some(verdict.piece) };
        let after = Condition::of(&turn.board, turn.garbage);
        self.unmended.retain(|(before, _)| after.holes > before.holes || after.height > before.height);
        // What gravity did was no drop of the player's.
        if verdict.judgement.grade == Grade::Blunder && !turn.overtaken {
            let Position { board, garbage, .. } = &turn.sight.position;
            self.unmended.push((Condition::of(board, *garbage), verdict.clone()));
        }

        self.overtaken.push((turn.overtaken, lock));
        self.overtaken.drain(..self.overtaken.len().saturating_sub(LAST_PIECES));
        if turn.figures.received > 0 {
            self.siege.get_or_insert((verdict.t - turn.figures.ms, 0)).1 += turn.figures.received;
        }
        self.siege = self.siege.filter(|_| turn.garbage > 0 || turn.waiting > 0);
        self.high_since = (after.height > LOW).then(|| self.high_since.unwrap_or(lock));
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
        let seconds = (now - since).div_ceil(1000).max(2);
        let why = format!(
            "Lost to pressure: {arrived} garbage rows arrived in the last {seconds} seconds, and {left} of them were not dug out."
        );
        let decided = self.high_since.filter(|lock| lock.t >= since).unwrap_or(Moment { t: since, piece: None });
        (left >= PRESSURE_ROWS).then_some(Defeat { cause: Cause::Pressure, why, decided })
    }

    /// It blames the first blunder of the stack's last climb, or else the last one before that.
    fn misdrop(&self) -> Option<Defeat> {
        let climb = self.high_since.and_then(|lock| lock.piece).unwrap_or(0).saturating_sub(CLIMB);
        let in_the_climb = self.unmended.iter().find(|(_, blunder)| blunder.piece >= climb);
        let (_, Verdict { piece, t, judgement }) = in_the_climb.or(self.unmended.last())?;
        let (letter, fault) = (judgement.played.shape.letter(), judgement.reason?.fault);
        let lasting = if matches!(fault, Fault::TopsOut { .. }) { "" } else { " that was never mended" };
        let why = format!("Lost to a misdrop{lasting}: piece {piece}, the {letter}, {fault}.");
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
