//! What the practice page needs beyond a game: moments to go back to, and rows that come from no opponent.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use super::LocalGame;
use crate::engine::{Engine, Input, Pieces, Setup};
use crate::protocol::{GameId, State, Update, json};
use crate::rules::{Board, Shape, TileList};

/// Thirty whole bags, so that the list is still made of bags when it repeats.
const PIECES_OF_A_SEED: usize = 210;

/// The shortest form of a setup, with its first pieces in place of a seed.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn with_listed_pieces(setup: &str) -> Result<String, String> {
    let mut setup = setup.parse::<Setup>().map_err(|cause| cause.to_string())?;
    if let Pieces::Seed(_) = setup.pieces {
        let mut tiles = setup.tiles();
        let shapes: [Shape; PIECES_OF_A_SEED] = std::array::from_fn(|_| tiles.draw());
        setup.pieces = TileList::new(&shapes).map_or(setup.pieces, Pieces::List);
    }
    Ok(setup.to_string())
}

/// A game at one moment.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Checkpoint(Engine);

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Checkpoint {
    pub fn start(setup: &str) -> Result<Checkpoint, String> {
        Ok(Checkpoint(Engine::new(&setup.parse::<Setup>().map_err(|cause| cause.to_string())?)))
    }

    pub fn of(game: &LocalGame) -> Checkpoint {
        Checkpoint(game.engine().clone())
    }

    /// The same moment with more rows waiting. They are written as a board is, oldest first.
    pub fn with_incoming(&self, rows: &str) -> Result<Checkpoint, String> {
        let board = rows.parse::<Board>().map_err(|cause| format!("bad incoming: {cause}"))?;
        let mut engine = self.0.clone();
        // No rows, or a game that is over, leave it as it was.
        let _ = engine.apply(engine.now(), &Input::Rows(board.stack().to_vec()));
        Ok(Checkpoint(engine))
    }

    pub fn play(&self) -> LocalGame {
        LocalGame::of(self.0.clone(), false)
    }

    /// The whole state, as a message.
    pub fn state(&self) -> String {
        json(&Update::whole(&State::of(&self.0, GameId::UNKNOWN, None)))
    }

    /// Whether the last clear was a difficult one.
    pub fn b2b(&self) -> bool {
        self.0.streaks().last_clear_was_difficult
    }

    /// How many locks in a row have just cleared.
    pub fn combo(&self) -> u32 {
        self.0.streaks().clearing_locks
    }

    /// The letters of so many pieces, from the live one on.
    pub fn tiles(&self, pieces: usize) -> String {
        let live = self.0.view().live.piece.shape;
        std::iter::once(live).chain(self.0.coming()).take(pieces).map(Shape::letter).collect()
    }
}
