//! From a request to the start of its game: the one way in, for solo games and matches, timed or not.

use std::sync::Arc;

use super::party::Entry;
use super::versus::Versus;
use super::{Lobby, Unavailable};
use crate::contest::ranking::{Contest, Unranked};
use crate::engine::{Pieces, Rules, Setup};
use crate::game::results::RoundTag;
use crate::game::{Additions, Game, Link, Opponent, Pacer, Player, Recorder, Seat, SharedTiles};
use crate::protocol::{Client, GameId, Name, NewGame, Wanted};
use crate::rules::TileList;

/// A request that has been granted. Each kind is boxed, so that a connection holds only the one that it uses.
pub enum Admission {
    Solo(Box<Start>),
    Versus(Box<Versus>),
}

/// All that a game starts with.
pub struct Start {
    pub id: GameId,
    pub setup: Setup,
    pub shared_tiles: Option<SharedTiles>,
    pub additions: Additions,
}

impl Start {
    pub fn into_game(self, extras: bool) -> Box<Game> {
        // A party may choose modern rules after its player has connected.
        let extras = extras || self.setup.rules != Rules::Classic;
        let mut game = Box::new(Game::new(self.id, &self.setup, extras, self.additions));
        game.shared_tiles = self.shared_tiles;
        game
    }
}

impl Admission {
    pub fn to_party(id: GameId, entry: Entry) -> Admission {
        Admission::Versus(Box::new(Versus::in_party(id, entry)))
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
                start.additions.pacer = pace.map(Pacer::new);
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

        let recorder = (record || self.record_all).then(|| {
            let mut recorder = Recorder::new(&self.results, id, game.name, &setup);
            recorder.contest = if from_flag.is_some() { Err(Unranked::Arranged) } else { Contest::of(wanted) };
            first.inspect(|&first| recorder.note_pieces(first));
            recorder
        });
        let additions = Additions { name: game.name.map(Box::new), recorder, ..Additions::default() };
        Box::new(Start { id, setup, shared_tiles, additions })
    }

    pub(super) fn match_start(&self, link: Link, name: Option<Name>) -> Box<Start> {
        let Seat { game: id, round, players, ruleset, seed, pace, .. } = link.seat;
        let setup = Setup::new(ruleset, Pieces::Seed(seed));
        let mut recorder = Recorder::new(&self.results, id, name, &setup);
        recorder.round = Some(RoundTag { id: round, players });
        let (opponent, recorder, pacer) = (Some(Box::new(Opponent::new(link))), Some(recorder), pace.map(Pacer::new));
        let additions = Additions { name: name.map(Box::new), opponent, pacer, recorder, ..Additions::default() };
        Box::new(Start { id, setup, shared_tiles: None, additions })
    }
}
