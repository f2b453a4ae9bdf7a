//! From a request to the start of its game: the one way in, for solo games and matches, timed or not.

use super::party::Handle;
use super::rooms::{Occupant, Room};
use super::start::Start;
use super::versus::{Opponents, Versus};
use super::{Entrant, Lobby, NoRound, Seating, Unavailable};
use crate::contest::party::Credential;
use crate::contest::ranking::{Contest, Unranked};
use crate::engine::{Pieces, Rules, Setup};
use crate::game::{Player, Recorder, SharedTiles, Witnesses};
use crate::protocol::party::Denial;
use crate::protocol::{Client, GameId, NewGame, Opponent, Wanted};
use crate::rules::TileList;

/// A request that has been granted. Each kind is boxed, so that a connection holds only the one that it uses.
pub enum Admission {
    Solo(Box<Start>),
    Versus(Box<Versus>),
}

impl Admission {
    pub async fn to_party(party: &Handle, mut credential: Credential, id: GameId) -> Result<Admission, Denial> {
        let connection = party.connect();
        let seating = connection.open_game(&mut credential, id).await?;
        Ok(Admission::to_match(Opponents::Party(connection, credential, id), seating, true))
    }

    pub fn to_booked_match(seating: Seating) -> Admission {
        Admission::to_match(Opponents::Fixed, seating, true)
    }

    fn to_match(opponents: Opponents, seating: Seating, waits: bool) -> Admission {
        Admission::Versus(Box::new(Versus { opponents, seating, waits }))
    }

    /// In a match, finds the opponents and counts down.
    pub async fn start(self, lobby: &Lobby, player: &mut impl Player) -> Result<Box<Start>, NoRound> {
        match self {
            Admission::Solo(start) => Ok(start),
            Admission::Versus(versus) => Box::pin(versus.meet(&lobby.runner, player)).await,
        }
    }
}

impl Lobby {
    /// Call it before the handshake is answered, so that games draw from `--tiles` and meet in rooms in the order that
    /// they connect. A party admits its players itself.
    pub fn admit(&self, id: GameId, game: &NewGame) -> Result<Admission, Unavailable> {
        Ok(match game.wanted {
            Wanted::Solo { ref setup, record, pace } => {
                Admission::Solo(Box::new(Start { pace, ..self.solo_start(id, game, setup, record || self.record_all) }))
            }
            Wanted::Versus(Opponent::Room(ref name), terms) => {
                let room = Room { name: name.clone(), terms };
                let occupant = Occupant { rooms: self.rooms.clone(), room, game: id, identity: game.identity };
                let (seating, waits) = occupant.enter(&self.runner)?;
                Admission::to_match(Opponents::Room(occupant), seating, waits)
            }
            Wanted::Versus(Opponent::Bot(level), terms) => {
                let bot = Entrant::bot(&self.runner, level, format!("Bot ({level})").parse().ok())?;
                let (player, seating) = Entrant::player(id, game.identity);
                self.runner.start_round(vec![player, bot], terms, None);
                Admission::to_match(Opponents::Fixed, seating, false)
            }
        })
    }

    /// Returns when the game has ended or the player has gone. An error means that there will be no game.
    pub async fn play(&self, admission: Admission, extras: bool, player: &mut impl Player) -> Result<(), Unavailable> {
        let _counted = self.runner.count_player();
        let mut game = match admission.start(self, player).await {
            Ok(start) => start.into_game(extras),
            Err(NoRound::Draining) => return Err(Unavailable::Draining),
            Err(_) => return Ok(()),
        };
        self.runner.run(&mut game, player, true).await;
        Ok(())
    }

    fn solo_start(&self, id: GameId, game: &NewGame, wanted: &Setup<Option<Pieces>>, record: bool) -> Start {
        let is_timed = matches!(game.client, Client::Timed { .. });
        let from_flag = self.tiles.as_ref().filter(|_| wanted.pieces.is_none() && wanted.rules == Rules::Classic);
        // A timed player must know the pieces in advance, and so gets a copy of the list.
        let shared_tiles = from_flag.filter(|_| !is_timed).cloned();
        let first = shared_tiles.as_ref().map(|tiles| [tiles.draw(), tiles.draw()]);
        let list = first.and_then(|first| TileList::new(&first)).or(from_flag.map(SharedTiles::list));
        let pieces = wanted.pieces.clone().or(list.map(Pieces::List));
        let setup = wanted.with_pieces(pieces.unwrap_or_else(|| Pieces::Seed(rand::random())));

        let mut witnesses = Witnesses::new(id, game.identity);
        // A timed game needs its inputs to go on after a restart.
        if record || is_timed {
            let mut recorder = Recorder::new(&self.runner.results, id, game.identity, &setup);
            recorder.contest = if from_flag.is_some() { Err(Unranked::Arranged) } else { Contest::of(wanted) };
            recorder.drawn = first.map(Vec::from);
            recorder.is_kept = record;
            witnesses.recorder = Some(recorder);
        }
        Start { setup, shared_tiles, pace: None, witnesses }
    }
}
