//! From a request to the start of its game: the one way in, for solo games and matches, timed or not.

use std::sync::Arc;

use super::party::WaitingMember;
use super::versus::Versus;
use super::{Lobby, Seating, Unavailable};
use crate::contest::ranking::{Contest, Unranked};
use crate::engine::{Pace, Pieces, Rules, Setup};
use crate::game::{Game, Link, Opponent, Pacer, Player, Recorder, SharedTiles, Witnesses};
use crate::protocol::{Client, GameId, NewGame, Wanted};
use crate::rules::TileList;

/// A request that has been granted. Each kind is boxed, so that a connection holds only the one that it uses.
pub enum Admission {
    Solo(Box<Start>),
    Versus(Box<Versus>),
}

/// All that a game starts with.
pub struct Start {
    pub setup: Setup,
    pub shared_tiles: Option<SharedTiles>,
    pub pace: Option<Pace>,
    pub witnesses: Witnesses,
}

impl Start {
    pub fn into_game(self, extras: bool) -> Box<Game> {
        // A party may choose modern rules after its player has connected.
        let extras = extras || self.setup.rules != Rules::Classic;
        let mut game = Box::new(Game::new(&self.setup, extras, self.witnesses));
        game.shared_tiles = self.shared_tiles;
        game.pacer = self.pace.map(Pacer::new);
        game
    }
}

impl Admission {
    pub fn to_party(member: WaitingMember) -> Admission {
        Admission::Versus(Box::new(Versus::Party(member)))
    }

    pub fn to_booked_match(seating: Seating) -> Admission {
        Admission::Versus(Box::new(Versus::Booked(seating)))
    }

    /// In a match, finds the opponent and counts down. `None` if the player goes first.
    pub async fn start(self, lobby: &Arc<Lobby>, player: &mut impl Player) -> Result<Option<Box<Start>>, Unavailable> {
        match self {
            Admission::Solo(start) => Ok(Some(start)),
            Admission::Versus(versus) => Box::pin(versus.meet(lobby, player)).await,
        }
    }
}

impl Lobby {
    /// Call it before the handshake is answered, so that games draw from `--tiles` in the order that they connect.
    /// A party admits its players itself.
    pub fn admit(&self, id: GameId, game: &NewGame) -> Result<Admission, Unavailable> {
        Ok(match &game.wanted {
            Wanted::Solo { setup, record, pace } => {
                let mut start = self.solo_start(id, game, setup, *record);
                start.pace = *pace;
                Admission::Solo(start)
            }
            Wanted::Versus(opponent, terms) => {
                Admission::Versus(Box::new(Versus::new(self, id, game.name, opponent, *terms)?))
            }
        })
    }

    fn solo_start(&self, id: GameId, game: &NewGame, wanted: &Setup<Option<Pieces>>, record: bool) -> Box<Start> {
        let from_flag = self.tiles.as_ref().filter(|_| wanted.pieces.is_none() && wanted.rules == Rules::Classic);
        // A timed player must know the pieces in advance, and so gets a copy of the list.
        let shared_tiles = from_flag.filter(|_| matches!(game.client, Client::Untimed { .. })).cloned();
        let first = shared_tiles.as_ref().map(|tiles| [tiles.draw(), tiles.draw()]);
        let list = first.and_then(|first| TileList::new(&first)).or(from_flag.map(SharedTiles::list));
        let pieces = wanted.pieces.clone().or(list.map(Pieces::List));
        let setup = wanted.with_pieces(pieces.unwrap_or_else(|| Pieces::Seed(rand::random())));

        let mut witnesses = Witnesses::new(id, game.name);
        if record || self.record_all {
            let mut recorder = Recorder::new(&self.results, id, game.name, &setup);
            recorder.contest = if from_flag.is_some() { Err(Unranked::Arranged) } else { Contest::of(wanted) };
            if let Some(first) = first {
                recorder.note_pieces(first);
            }
            witnesses.recorder = Some(recorder);
        }
        Box::new(Start { setup, shared_tiles, pace: None, witnesses })
    }

    pub(super) fn match_start(&self, link: Link) -> Box<Start> {
        let (seat, terms) = (link.seat, link.round().terms);
        let setup = terms.setup(link.round().seed);
        let mut recorder = Recorder::new(&self.results, seat.game, seat.name, &setup);
        recorder.scoresheet = Some(link.scoresheet.clone());
        let mut witnesses = Witnesses::new(seat.game, seat.name);
        witnesses.recorder = Some(recorder);
        witnesses.opponent = Some(Box::new(Opponent::new(link)));
        Box::new(Start { setup, shared_tiles: None, pace: terms.pace, witnesses })
    }
}
