//! The two rulesets behind one type.

use serde::{Deserialize, Serialize};

use super::{Mode, Pieces, Setup};
use crate::rules::classic::TICK;
use crate::rules::srs::{Srs, Start};
use crate::rules::{Change, Classic, Ending, Garbage, Ignored, Millis, Move, Tiles, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rules {
    Classic {
        game: Classic,
        /// `None` without gravity.
        next_tick: Option<Millis>,
    },
    Srs(Srs),
}

impl Rules {
    pub fn new(setup: &Setup) -> Rules {
        let Setup { mode, ref pieces, board, gravity } = *setup;
        let tiles = match (pieces, mode) {
            (Pieces::List(list), _) => Tiles::list(list.clone()),
            (&Pieces::Seed(seed), Mode::Classic) => Tiles::uniform(seed),
            (&Pieces::Seed(seed), Mode::Srs { .. }) => Tiles::bags(seed),
        };
        let mut rules = match mode {
            Mode::Classic => Rules::Classic { game: Classic::new(board, tiles), next_tick: gravity.then_some(TICK) },
            Mode::Srs { level, goal, hold } => Rules::Srs(Srs::new(Start { board, tiles, gravity, level, goal, hold })),
        };
        if let Pieces::Seed(seed) = pieces {
            // Inverted, so that the holes in attacks do not follow the pieces.
            *rules.garbage_mut() = Garbage::new(!seed);
        }
        rules
    }

    pub fn play(&mut self, key: Move, now: Millis) -> Result<Change, Ignored> {
        match self {
            Rules::Classic { game, .. } => game.play(key),
            Rules::Srs(game) => game.play(key, now),
        }
    }

    pub fn due(&self) -> Option<Millis> {
        match self {
            Rules::Classic { game, next_tick } => next_tick.filter(|_| !game.is_over()),
            Rules::Srs(game) => game.due(),
        }
    }

    /// Does what is [due](Rules::due).
    pub fn tick(&mut self) -> Option<Change> {
        match self {
            Rules::Classic { game, next_tick } => {
                *next_tick.as_mut()? += TICK;
                game.play(Move::Down).ok()
            }
            Rules::Srs(game) => game.tick(),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        match self {
            Rules::Classic { game, .. } => game.is_over().then_some(Ending::ToppedOut),
            Rules::Srs(game) => game.ending(),
        }
    }

    pub fn garbage(&self) -> &Garbage {
        match self {
            Rules::Classic { game, .. } => &game.garbage,
            Rules::Srs(game) => &game.garbage,
        }
    }

    pub fn garbage_mut(&mut self) -> &mut Garbage {
        match self {
            Rules::Classic { game, .. } => &mut game.garbage,
            Rules::Srs(game) => &mut game.garbage,
        }
    }

    pub fn view(&self) -> View {
        match self {
            Rules::Classic { game, .. } => game.view(),
            Rules::Srs(game) => game.view(),
        }
    }
}
