//! From a request to the start of its game: the one way in, for solo games and matches, timed or not.

use std::sync::Arc;

use super::party::WaitingMember;
use super::start::Start;
use super::versus::Versus;
use super::{Lobby, Seating, Unavailable};
use crate::contest::ranking::{Contest, Unranked};
use crate::engine::{Pieces, Rules, Setup};
use crate::game::{Player, Recorder, SharedTiles, Witnesses};
use crate::protocol::{Client, GameId, NewGame, Wanted};
use crate::rules::TileList;

/// A request that has been granted. Each kind is boxed, so that a connection holds only the one that it uses.
pub enum Admission {
    Solo(Box<Start>),
    Versus(Box<Versus>),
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

    /// Returns when the game has ended or the player has gone. An error means that there will be no game.
    pub async fn play(
        self: &Arc<Lobby>,
        admission: Admission,
        extras: bool,
        player: &mut impl Player,
    ) -> Result<(), Unavailable> {
        let _counted = self.runner.count_player();
        let Some(mut game) = admission.start(self, player).await?.map(|start| start.into_game(extras)) else {
            return Ok(());
        };
        self.runner.run(&mut game, player, true).await;
        Ok(())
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
            let mut recorder = Recorder::new(&self.runner.results, id, game.name, &setup);
            recorder.contest = if from_flag.is_some() { Err(Unranked::Arranged) } else { Contest::of(wanted) };
            if let Some(first) = first {
                recorder.note_pieces(first);
            }
            witnesses.recorder = Some(recorder);
        }
        Box::new(Start { setup, shared_tiles, pace: None, witnesses })
    }
}
