//! The rules that a server can break, in words.

use serde::Serialize;
use strum::{EnumMessage, IntoStaticStr};

use super::message::Screen;
use super::step::{Cause, Step};
use crate::rules::Move;

/// The report prints each rule's doc comment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// A key or tick gets at most one message. That is one text frame that holds a JSON object, with some of the keys
    /// `live`, `next`, `board` and `event`.
    #[default]
    Format,
    /// Every socket to /ws gets a game of its own, and stays open until that game is over.
    Connection,
    /// On connecting, the server sends `live`, `next` and an empty `board` at once, in one message. A new piece has
    /// orientation 0 and x = 4, and touches the top.
    Start,
    /// Each game is private to its socket. Only its own keys and its own clock change it.
    Private,
    /// `left` and `right` move the piece by one column if it fits there, and get one reply.
    Move,
    /// `cw` adds 1 to the orientation and `ccw` subtracts 1. The piece turns about its reference point, then shifts by
    /// the least that brings every cell inside the walls and below the top. A turn that fits gets one reply, even that
    /// of an O.
    Turn,
    /// A move that would leave the board, and a move or turn that would overlap a filled cell, is ignored: no reply and
    /// no change.
    Ignored,
    /// `down` and each tick move the piece down by one row if it fits there, with one message.
    Fall,
    /// The last number of `live` is how many rows the piece could still fall before one of its cells meets the floor or
    /// a filled cell. It is 0 when the game is over.
    DropDistance,
    /// `drop` takes the piece as far down as it goes and locks it. `down` and a tick lock a piece that cannot fall. Its
    /// cells join `board` in its shape's code, and one message carries `board`, `live` and `next`. Rows are sent top
    /// first, at 3 bits a cell, with the rightmost column in the lowest bits.
    Lock,
    /// A lock removes every full row, adjacent or not, and the rows above it move down.
    Clear,
    /// At a lock, and only then, `next` becomes the live piece and one new tile is drawn. A new piece has orientation 0
    /// and x = 4, and touches the top.
    Next,
    /// The game is over exactly when, after full rows are removed, the new piece overlaps a filled cell. The message of
    /// that lock carries "event":"gameover" with `board`, `live` and `next`.
    GameOver,
    /// After game over the clock stops, keys are discarded, and no further message is sent.
    AfterEnd,
    /// Every 0.5 s (give or take 50 ms), counted from its own start, a game does what `down` does. Nothing else makes a
    /// piece fall by itself, and other games make no difference.
    Clock,
    /// A game ticks every 0.5 s. Keys and locks never move or reset that clock.
    ClockKeys,
    /// Each game has a clock of its own, whose first tick comes 0.5 s after that game's start.
    ClockStart,
}

impl Rule {
    /// The rule that says what `step` does.
    pub fn of(step: &Step) -> Rule {
        match step.cause {
            _ if step.change.is_none() => Rule::Ignored,
            _ if step.locks() => Rule::Lock,
            Cause::Key(Move::Turn(_)) => Rule::Turn,
            Cause::Key(Move::Left | Move::Right) => Rule::Move,
            _ => Rule::Fall,
        }
    }

    /// The rule that accounts for the first wrong value.
    pub fn broken_by(step: &Step, expected: &Screen, received: &Screen) -> Rule {
        let same_place = expected.live[..4] == received.live[..4];
        let same_board = expected.board == received.board;
        let board_changed = received.board != *step.before.board.visible();
        match Rule::of(step) {
            Rule::Ignored => Rule::Ignored,
            Rule::Lock if !same_board && !board_changed && !received.over => Rule::Lock,
            Rule::Lock if !same_board && board_changed && !step.cleared.is_empty() => Rule::Clear,
            _ if expected.over != received.over => Rule::GameOver,
            _ if expected.over && !(same_board && same_place) => Rule::GameOver,
            _ if !same_board && (step.locks() || same_place) => Rule::Lock,
            Rule::Lock if !same_place => Rule::Next,
            rule if !same_place => rule,
            _ if expected.next != received.next => Rule::Next,
            _ => Rule::DropDistance,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn words(self) -> String {
        self.get_documentation().unwrap_or_default().trim_end().replace('\n', " ")
    }
}
