//! A recorded game, cut into one turn for each piece that locked.

use std::collections::VecDeque;

use serde::Serialize;

use super::sight::{Aim, Sight, entry};
use crate::bots::{Landing, LeagueRows, Position};
use crate::engine::{Engine, Goal, Input, Key};
use crate::protocol::replay::{Playback, RecordedGame};
use crate::rules::srs::{LOCK_DELAY, MAX_RISE, Streaks, Tally};
use crate::rules::{Board, Change, HEIGHT, Millis, Move, View};

/// Rows that arrive while a piece is being steered count as seen only if they come this long before its lock.
const REACTION: Millis = 300;
/// From this level on, a piece falls the whole way in less than that time.
const FAST_LEVEL: u8 = 14;
/// How long arrivals are remembered.
pub const RECENT: Millis = 4000;

pub struct Turn {
    pub sight: Sight,
    pub played: Landing,
    /// After the lock: the board, how many rows at its bottom are garbage, and how many wait.
    pub board: Board,
    pub garbage: u8,
    pub waiting: usize,
    /// The clock locked the piece while the player was still steering it, or had not begun to.
    pub overtaken: bool,
    pub figures: Figures,
}

#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    /// Of the lock.
    pub t: Millis,
    /// Since the lock before.
    pub ms: Millis,
    pub height: usize,
    pub sent: usize,
    /// Since the lock before.
    pub received: usize,
    /// In the game so far.
    pub lines: u32,
    /// Of finesse.
    pub faults: u32,
}

pub struct Turns {
    pub playback: Playback,
    /// The time and the rows of the [`RECENT`] arrivals, oldest first.
    pub arrivals: VecDeque<(Millis, usize)>,
    /// When the live piece entered, and how many rows have arrived since.
    pub turn_started: Millis,
    pub received: usize,
    /// How many rows at the bottom are garbage, of which the classic rules keep no count.
    classic_garbage: u8,
    streaks: Streaks,
    was_attacked: bool,
    since_empty: Option<u64>,
}

impl Turns {
    pub fn start(game: &RecordedGame) -> Turns {
        Turns {
            playback: Playback::start(game),
            arrivals: VecDeque::new(),
            turn_started: 0,
            received: 0,
            classic_garbage: 0,
            streaks: Streaks::default(),
            was_attacked: false,
            since_empty: None,
        }
    }

    /// How many rows at the bottom are garbage.
    pub fn garbage(&self) -> u8 {
        self.playback.engine.view().modern.map_or(self.classic_garbage, |modern| modern.garbage)
    }

    /// `None` if no further piece locks.
    pub fn next(&mut self, game: &RecordedGame) -> Option<Turn> {
        let entered = Snapshot::of(&self.playback.engine);
        let (mut first_key, mut last_steered) = (None, None);
        loop {
            let (count, before) = (self.playback.count, Snapshot::of(&self.playback.engine));
            let outcome = self.playback.step(game)?;
            let now = self.playback.engine.now();
            let input = game.inputs.get(count).filter(|_| self.playback.count > count).map(|(_, input)| input);
            match (input, outcome) {
                (Some(Input::Rows(rows)), Ok(_)) => self.receive(rows.len()),
                (_, Ok(Change::Risen)) => self.receive(1),
                (Some(Input::Key(Key::Move(key) | Key::Repeat(key))), _) => {
                    first_key.get_or_insert(now);
                    if !matches!(key, Move::Down | Move::Drop) {
                        last_steered = Some(now);
                    }
                }
                _ => {}
            }
            if outcome == Ok(Change::Locked) {
                let was_steering = last_steered.is_some_and(|time: Millis| now - time <= LOCK_DELAY);
                let overtaken = input.is_none() && (was_steering || first_key.is_none());
                let sight = self.sight(game, &entered, &before, first_key.unwrap_or(entered.time));
                return Some(self.finish(sight, &entered, &before, overtaken));
            }
        }
    }

    fn receive(&mut self, rows: usize) {
        let now = self.playback.engine.now();
        self.received += rows;
        while self.arrivals.pop_front_if(|&mut (time, _)| now - time > RECENT).is_some() {}
        match self.arrivals.back_mut() {
            Some((time, earlier)) if *time == now => *earlier += rows,
            _ => self.arrivals.push_back((now, rows)),
        }
    }

    /// The pieces are as they were when the live one entered. The board is the one that it locked on, since in survival
    /// rows rise under it.
    fn sight(&mut self, game: &RecordedGame, entered: &Snapshot, locking: &Snapshot, first_key: Millis) -> Sight {
        let seen_until = first_key.max(self.playback.engine.now().saturating_sub(REACTION));
        let unseen = self.arrivals.iter().rev().take_while(|&&(time, _)| time > seen_until).map(|&(_, rows)| rows);
        let incoming = locking.incoming.saturating_sub(unseen.sum());
        let delayed =
            |ready: u8| if ready < MAX_RISE { incoming.saturating_sub(ready.into()).min(255) as u8 } else { 0 };
        let View { board, lines, modern, .. } = locking.view;
        let garbage = modern.map_or(self.classic_garbage, |modern| modern.garbage);
        self.was_attacked |= incoming > 0 || garbage > 0 && !self.arrivals.is_empty();
        let position = Position {
            board,
            live: entry(game.setup.ruleset(), entered.view.live.piece.shape, &board),
            league: locking.ready.map(|ready| LeagueRows { delayed: delayed(ready) }),
            garbage,
            ..Position::of(&entered.view, self.streaks, incoming)
        };
        self.since_empty = if board == Board::default() { Some(0) } else { self.since_empty.map(|locks| locks + 1) };
        let rows_left = match game.setup.goal {
            Goal::Rows(rows) => Some(rows.saturating_sub(lines) as u16),
            _ => modern.and_then(|modern| modern.remaining),
        };
        Sight {
            position,
            aim: Aim::of(&game.setup),
            rows_left,
            was_attacked: self.was_attacked,
            since_empty: self.since_empty,
            falls_at_once: game.setup.gravity && modern.is_some_and(|modern| modern.level >= FAST_LEVEL),
        }
    }

    fn finish(&mut self, sight: Sight, entered: &Snapshot, locking: &Snapshot, overtaken: bool) -> Turn {
        let engine = &self.playback.engine;
        let View { board, lines, cleared, modern, .. } = engine.view();
        let spin = modern.and_then(|modern| modern.award?.spin);
        self.streaks.lock(cleared.count(), spin, false);
        if modern.is_none() {
            let rows = usize::from(self.classic_garbage - cleared.within(self.classic_garbage)) + locking.incoming;
            self.classic_garbage = rows.min(2 * HEIGHT as usize) as u8;
        }
        self.turn_started = engine.now();
        let live = locking.view.live;
        let figures = Figures {
            t: engine.now(),
            ms: engine.now() - entered.time,
            height: board.stack().len(),
            sent: engine.attack().len(),
            received: std::mem::take(&mut self.received),
            lines,
            faults: engine.tally().map_or(0, |tally| tally.finesse - entered.tally.finesse),
        };
        let played = Landing { piece: live.piece.shifted(0, live.drop), spin };
        Turn { sight, played, board, garbage: self.garbage(), waiting: engine.incoming(), overtaken, figures }
    }
}

/// A copy of the engine would cost as much as its waiting rows.
struct Snapshot {
    time: Millis,
    view: View,
    incoming: usize,
    ready: Option<u8>,
    tally: Tally,
}

impl Snapshot {
    fn of(engine: &Engine) -> Snapshot {
        let tally = engine.tally().unwrap_or_default();
        Snapshot { time: engine.now(), view: engine.view(), incoming: engine.incoming(), ready: engine.ready(), tally }
    }
}
