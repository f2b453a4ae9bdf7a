//! The situations that a run tries to reach.

use std::fmt;

use super::area::Area;
use super::probe::{Probe, Situation};
use super::step::{Cause, Step, setup};
use super::timing::Trial;
use crate::engine::{Engine, Setup};
use crate::rules::{Move, Row, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Probe(Probe),
    /// A lock of this shape and orientation, which shows its cells.
    Cells(Shape, u8),
    LockBy(Cause),
    ClearBy(Cause),
    /// A bit for each row from the lowest full one upwards, set if that row is full.
    Clear(u8),
    ClearWithTopRowFilled,
    /// The new piece fits only because rows were removed.
    SavedByClear,
    /// The game goes on with a cell in the top row.
    TopRowFilled,
    /// A new piece of this shape fits, but cannot fall.
    NoRoomToFall(Shape),
    GameOverWith(Shape),
    /// The new piece does not fit, but would a row lower. Its drop distance is 0 all the same.
    GameOverAboveGap,
    /// A game that this cause has ended stays silent.
    SilenceAfter(Cause),
    TwoGames,
    Beat(Trial),
    // Any game reaches the rest, so they count only towards points.
    StartWith(Shape),
    /// This cause gets exactly one message.
    OneMessage(Cause),
    Ignores(Move),
    Falls(Cause),
    /// The drop distance of this shape.
    Distance(Shape),
    /// This shape appears after a lock.
    Spawn(Shape),
}

impl Case {
    pub fn is_shown_by(self, step: &Step) -> bool {
        let Step { cause, before, after, .. } = step;
        let piece = before.live.piece;
        match self {
            Case::Probe(probe) => *cause == Cause::Key(probe.key) && probe.fits(&before.board, piece),
            Case::OneMessage(by) => *cause == by && step.change.is_some(),
            Case::Ignores(key) => *cause == Cause::Key(key) && step.change.is_none(),
            Case::Falls(by) => *cause == by && !step.locks(),
            Case::Distance(shape) => {
                step.change.is_some() && shape == if step.locks() { before.next } else { piece.shape }
            }
            _ if !step.locks() => false,
            Case::Spawn(shape) => before.next == shape,
            Case::Cells(shape, orientation) => (piece.shape, piece.orientation) == (shape, orientation),
            Case::LockBy(by) => *cause == by,
            Case::ClearBy(by) => *cause == by && !step.cleared.is_empty(),
            Case::Clear(rows) => {
                let ys = &step.cleared;
                ys.last().is_some_and(|lowest| ys.iter().map(|y| 1 << (lowest - y)).sum::<u8>() == rows)
            }
            Case::ClearWithTopRowFilled => before.board.row(0) != Row::EMPTY && !step.cleared.is_empty(),
            Case::SavedByClear => !step.ends_game() && !step.cleared.is_empty() && ends_without_clear(step),
            Case::TopRowFilled => !step.ends_game() && after.view().board.row(0) != Row::EMPTY,
            Case::NoRoomToFall(shape) => before.next == shape && !step.ends_game() && after.view().live.drop == 0,
            Case::GameOverWith(shape) => before.next == shape && step.ends_game(),
            Case::GameOverAboveGap => {
                step.ends_game() && after.view().board.fits(after.view().live.piece.shifted(0, 1))
            }
            Case::SilenceAfter(_) | Case::TwoGames | Case::Beat(_) | Case::StartWith(_) => false,
        }
    }

    /// Where it earns points. The many probes that are ignored count as the few cases of [`Case::Ignores`].
    pub fn area(self) -> Option<Area> {
        Some(match self {
            Case::Probe(Probe { situation, key, .. }) => match (situation, key) {
                (Situation::Stack | Situation::WallAndStack, _) => return None,
                (Situation::LeftWall, Move::Left) | (Situation::RightWall, Move::Right) => return None,
                (_, Move::Turn(_)) => Area::Turns,
                _ => Area::Moves,
            },
            Case::StartWith(_) | Case::OneMessage(_) | Case::Ignores(_) | Case::TwoGames => Area::Protocol,
            Case::Falls(_) => Area::Moves,
            Case::Cells(..) | Case::LockBy(_) | Case::Distance(_) | Case::Spawn(_) => Area::Drops,
            Case::ClearBy(_) | Case::Clear(_) | Case::ClearWithTopRowFilled => Area::Clears,
            Case::SavedByClear | Case::TopRowFilled | Case::NoRoomToFall(_) => Area::GameOver,
            Case::GameOverWith(_) | Case::GameOverAboveGap | Case::SilenceAfter(_) => Area::GameOver,
            Case::Beat(_) => Area::Clock,
        })
    }

    /// Its line in the report.
    pub fn group(self) -> &'static str {
        match self {
            Case::Probe(probe) => match probe.situation {
                Situation::LeftWall | Situation::RightWall | Situation::NearLeftWall | Situation::NearRightWall => {
                    "keys at the walls"
                }
                Situation::Top | Situation::Floor => "keys at the top and the floor",
                Situation::Stack | Situation::WallAndStack => "keys that the stack blocks",
                Situation::Overhang => "slides under overhangs",
            },
            Case::Cells(..) | Case::LockBy(_) => "locks",
            Case::ClearBy(_) | Case::Clear(_) | Case::ClearWithTopRowFilled => "clears",
            Case::SavedByClear | Case::TopRowFilled | Case::NoRoomToFall(_) => "near misses of game over",
            Case::GameOverWith(_) | Case::GameOverAboveGap | Case::SilenceAfter(_) => "game over, and silence after it",
            Case::TwoGames => "two games at once",
            Case::Beat(_) => "the 0.5 s beat",
            Case::StartWith(_) | Case::OneMessage(_) | Case::Ignores(_) => "messages",
            Case::Falls(_) | Case::Distance(_) | Case::Spawn(_) => "falls and new pieces",
        }
    }
}

fn ends_without_clear(Step { before, .. }: &Step) -> bool {
    let mut board = before.board;
    board.place(before.live.piece.shifted(0, before.live.drop));
    Engine::new(&Setup { board, ..setup(&[before.next]) }).ending().is_some()
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Case::Probe(probe) => probe.fmt(f),
            Case::Cells(shape, orientation) => write!(f, "a lock of {}{orientation}", shape.letter()),
            Case::LockBy(cause) => write!(f, "a lock by {cause}"),
            Case::ClearBy(cause) => write!(f, "a clear by {cause}"),
            Case::Clear(1) => f.write_str("one row"),
            Case::Clear(rows) if (rows + 1).is_power_of_two() => write!(f, "{} adjacent rows", rows.count_ones()),
            Case::Clear(rows) => {
                let full: Vec<_> = (1..=4).filter(|n| rows >> (n - 1) & 1 == 1).map(|n| n.to_string()).collect();
                write!(f, "rows {} from below", full.join("+"))
            }
            Case::ClearWithTopRowFilled => f.write_str("a clear with a cell in the top row"),
            Case::SavedByClear => f.write_str("a game saved by a clear"),
            Case::TopRowFilled => f.write_str("a cell in the top row"),
            Case::NoRoomToFall(shape) => write!(f, "a new {} that cannot fall", shape.letter()),
            Case::GameOverWith(shape) => write!(f, "a new {} that does not fit", shape.letter()),
            Case::GameOverAboveGap => f.write_str("a new piece that would fit a row lower"),
            Case::SilenceAfter(cause) => write!(f, "an end by {cause}"),
            Case::TwoGames => f.write_str("two games at once"),
            Case::Beat(trial) => write!(f, "ticks {}", trial.words()),
            Case::StartWith(shape) => write!(f, "a game that starts with {}", shape.letter()),
            Case::OneMessage(cause) => write!(f, "one message for {cause}"),
            Case::Ignores(key) => write!(f, "a blocked {}", Cause::Key(key)),
            Case::Falls(cause) => write!(f, "a fall by {cause}"),
            Case::Distance(shape) => write!(f, "the drop distance of {}", shape.letter()),
            Case::Spawn(shape) => write!(f, "a new {}", shape.letter()),
        }
    }
}
