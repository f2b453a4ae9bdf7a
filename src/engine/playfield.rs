//! The board and its pieces under either ruleset, as one type.

use serde::{Deserialize, Serialize};

use super::{Pieces, Rules, Setup};
use crate::rules::classic::TICK;
use crate::rules::srs::{Srs, Start};
use crate::rules::{Change, Classic, Ending, Garbage, Ignored, Millis, Move, Row, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "the plain game is the one to keep in place")]
pub enum Playfield {
    Classic {
        game: Classic,
        /// `None` without gravity.
        next_tick: Option<Millis>,
    },
    /// Boxed, so that a classic game does not pay for its size.
    Srs(Box<Srs>),
}

impl Playfield {
    pub fn new(setup: &Setup) -> Playfield {
        let Setup { rules, goal, terms, ref pieces, board, gravity } = *setup;
        let tiles = setup.tiles();
        let hole_seed = match pieces {
            // Inverted, so that the holes do not follow the pieces.
            Pieces::Seed(seed) => !seed,
            Pieces::List(_) => 0,
        };
        let mut playfield = match rules {
            Rules::Classic => {
                Playfield::Classic { game: Classic::new(board, tiles), next_tick: gravity.then_some(TICK) }
            }
            Rules::Srs { level, hold } => {
                Playfield::Srs(Box::new(Srs::new(Start { board, tiles, gravity, level, goal, terms, hold, hole_seed })))
            }
        };
        *playfield.garbage_mut() = Garbage::new(hole_seed);
        playfield
    }

    pub fn play(&mut self, key: Move, now: Millis) -> Result<Change, Ignored> {
        match self {
            Playfield::Classic { game, .. } => game.play(key),
            Playfield::Srs(game) => game.play(key, now),
        }
    }

    pub fn receive(&mut self, rows: &[Row], now: Millis) {
        match self {
            Playfield::Classic { game, .. } => game.garbage.incoming.extend(rows),
            Playfield::Srs(game) => game.receive(rows, now),
        }
    }

    pub fn due(&self) -> Option<Millis> {
        match self {
            Playfield::Classic { game, next_tick } => next_tick.filter(|_| !game.is_over()),
            Playfield::Srs(game) => game.due(),
        }
    }

    /// Does what is [due](Playfield::due).
    pub fn tick(&mut self) -> Option<Change> {
        match self {
            Playfield::Classic { game, next_tick } => {
                *next_tick.as_mut()? += TICK;
                game.play(Move::Down).ok()
            }
            Playfield::Srs(game) => game.tick(),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        match self {
            Playfield::Classic { game, .. } => game.is_over().then_some(Ending::ToppedOut),
            Playfield::Srs(game) => game.ending(),
        }
    }

    pub fn garbage(&self) -> &Garbage {
        match self {
            Playfield::Classic { game, .. } => &game.garbage,
            Playfield::Srs(game) => &game.garbage,
        }
    }

    fn garbage_mut(&mut self) -> &mut Garbage {
        match self {
            Playfield::Classic { game, .. } => &mut game.garbage,
            Playfield::Srs(game) => &mut game.garbage,
        }
    }

    pub fn view(&self) -> View {
        match self {
            Playfield::Classic { game, .. } => game.view(),
            Playfield::Srs(game) => game.view(),
        }
    }
}
