//! Where games start: who is playing, and who meets whom.

mod bot_player;
mod countdown;
mod opponent_view;
pub mod registry;
pub mod rooms;
#[cfg(test)]
mod tests;
mod throttle;
mod versus;

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::engine::{Mode, Pieces, Setup};
use crate::game::{Game, Player, SharedTiles};
use crate::protocol::{GameId, Opponent, Request};
use crate::rules::TileList;
use bot_player::ThinkingTurns;
pub use countdown::ignore_keys;
use registry::Registry;
use rooms::{Room, Rooms};
pub use throttle::Throttle;
use versus::{Against, Versus};

pub struct Lobby {
    pub registry: Arc<Registry>,
    pub rooms: Arc<Rooms>,
    tiles: Option<SharedTiles>,
    /// One permit for each match against the bot.
    bots: Arc<Semaphore>,
    thinking: ThinkingTurns,
    /// Cancelled when the server stops taking new games.
    draining: CancellationToken,
    /// Counts each player from admission to the end of the game.
    players: TaskTracker,
}

/// Why a request gets no game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unavailable {
    TooManyBots,
    Draining,
}

/// A request that has been granted. Each kind is boxed, so that a connection holds only the one that it uses.
pub enum Admission {
    Solo(Box<Game>),
    Versus(Box<Versus>),
}

impl Lobby {
    pub fn new(tiles: Option<TileList>, max_bots: usize) -> Arc<Lobby> {
        Arc::new(Lobby {
            registry: Arc::default(),
            rooms: Arc::default(),
            tiles: tiles.map(SharedTiles::new),
            bots: Arc::new(Semaphore::new(max_bots.min(Semaphore::MAX_PERMITS))),
            thinking: ThinkingTurns::default(),
            draining: CancellationToken::new(),
            players: TaskTracker::new(),
        })
    }

    /// Whether [`Lobby::admit`] would grant the request now. It changes nothing.
    pub fn check(&self, request: &Request) -> Result<(), Unavailable> {
        match request {
            _ if self.is_draining() => Err(Unavailable::Draining),
            Request::Versus { opponent: Opponent::Bot(_), .. } if self.bots.available_permits() == 0 => {
                Err(Unavailable::TooManyBots)
            }
            _ => Ok(()),
        }
    }

    /// Call it before the handshake is answered, so that games draw from `--tiles` in the order that they connect.
    pub fn admit(&self, id: GameId, request: Request) -> Result<Admission, Unavailable> {
        self.check(&request)?;
        match request {
            Request::Solo { setup, extras } => Ok(Admission::Solo(Box::new(self.solo_game(id, &setup, extras)))),
            Request::Versus { opponent, ruleset, extras } => {
                let against = match opponent {
                    Opponent::Room(name) => Against::Room(Room { name, ruleset }),
                    Opponent::Bot(level) => {
                        let permit = self.bots.clone().try_acquire_owned().map_err(|_| Unavailable::TooManyBots)?;
                        Against::Bot(level, permit)
                    }
                };
                Ok(Admission::Versus(Box::new(Versus { id, against, ruleset, extras })))
            }
        }
    }

    fn solo_game(&self, id: GameId, setup: &Setup<Option<Pieces>>, extras: bool) -> Game {
        let shared = self.tiles.clone().filter(|_| setup.pieces.is_none() && setup.mode == Mode::Classic);
        let first_two = shared.as_ref().and_then(|tiles| TileList::new(&[tiles.draw(), tiles.draw()]));
        let pieces = setup.pieces.clone().or(first_two.map(Pieces::List));
        let mut game =
            Game::new(id, &setup.with_pieces(pieces.unwrap_or_else(|| Pieces::Seed(rand::random()))), extras);
        game.shared_tiles = shared;
        game
    }

    /// Returns when the game has ended or the player has gone. An error means that there will be no game.
    pub async fn play(self: &Arc<Lobby>, admission: Admission, player: &mut impl Player) -> Result<(), Unavailable> {
        let _counted = self.players.token();
        match admission {
            Admission::Solo(mut game) => {
                let _registration = self.registry.register(&game);
                game.run(player).await;
                Ok(())
            }
            Admission::Versus(versus) => Box::pin(versus.play(self, player)).await,
        }
    }

    /// Refuses new games from now on, sends away those who wait for an opponent, and waits for the rest to finish.
    pub async fn drain(&self) {
        self.draining.cancel();
        self.players.close();
        self.players.wait().await;
    }

    pub fn is_draining(&self) -> bool {
        self.draining.is_cancelled()
    }
}
