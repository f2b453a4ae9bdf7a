//! All that a game starts with, whether or not it is timed.

use crate::engine::{Pace, Rules, Setup};
use crate::game::turns::{TurnGame, Turns};
use crate::game::{Game, Link, Pacer, Recorder, SharedTiles, Witnesses};
use crate::protocol::replay::IgnoredWords;

pub struct Start {
    pub setup: Setup,
    pub shared_tiles: Option<SharedTiles>,
    pub pace: Option<Pace>,
    pub witnesses: Witnesses,
}

impl Start {
    pub fn in_match(link: Link, ignored: IgnoredWords) -> Box<Start> {
        let (seat, round) = (link.seat(), link.round());
        let setup = round.terms.setup(round.seed);
        let pace = round.terms.pace;
        let mut recorder = Recorder::new(&round.results, seat.game, seat.identity, &setup);
        recorder.scoresheet = Some(link.scoresheet.clone());
        recorder.ignored = ignored;
        let mut witnesses = Witnesses::new(seat.game, seat.identity);
        witnesses.recorder = Some(recorder);
        witnesses.opponent = Some(Box::new(link));
        Box::new(Start { setup, shared_tiles: None, pace, witnesses })
    }

    pub fn into_game(self, extras: bool) -> Box<Game> {
        let extras = extras || self.needs_extras();
        let mut game = Box::new(Game::new(&self.setup, extras, self.witnesses));
        game.shared_tiles = self.shared_tiles;
        game.pacer = self.pace.map(Pacer::new);
        game
    }

    pub fn into_turn_game(self, turns: Turns, extras: bool) -> Box<TurnGame> {
        let extras = extras || self.needs_extras();
        Box::new(TurnGame::new(&self.setup, turns, extras, self.witnesses))
    }

    /// A party may choose modern rules after its player has connected.
    fn needs_extras(&self) -> bool {
        self.setup.rules != Rules::Classic
    }
}
