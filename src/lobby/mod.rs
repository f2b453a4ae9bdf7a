//! Where games start: who is playing, and who meets whom.

mod bot_player;
mod connection;
mod countdown;
mod opponent_view;
pub mod registry;
pub mod rejoins;
pub mod rooms;
#[cfg(test)]
mod tests;
mod throttle;
mod timed;
mod timed_player;
mod versus;
mod waiting_player;

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use crate::engine::{Mode, Pieces, Setup};
use crate::game::{Game, Player, SharedTiles};
use crate::protocol::{GameId, Opponent, Wanted};
use crate::rules::{Ruleset, TileList};
use bot_player::ThinkingTurns;
pub use connection::{Closing, Connection, Received};
pub use countdown::ignore_keys;
use registry::Registry;
use rejoins::Rejoins;
use rooms::{Room, Rooms};
pub use throttle::Throttle;
use versus::{Against, Versus};

pub struct Lobby {
    pub registry: Arc<Registry>,
    pub rooms: Arc<Rooms>,
    pub rejoins: Arc<Rejoins>,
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
    Versus { versus: Box<Versus>, extras: bool },
}

impl Lobby {
    pub fn new(tiles: Option<TileList>, max_bots: usize) -> Arc<Lobby> {
        Arc::new(Lobby {
            registry: Arc::default(),
            rooms: Arc::default(),
            rejoins: Arc::default(),
            tiles: tiles.map(SharedTiles::new),
            bots: Arc::new(Semaphore::new(max_bots.min(Semaphore::MAX_PERMITS))),
            thinking: ThinkingTurns::default(),
            draining: CancellationToken::new(),
            players: TaskTracker::new(),
        })
    }

    /// Whether [`Lobby::admit`] would grant the request now. It changes nothing.
    pub fn check(&self, game: &Wanted) -> Result<(), Unavailable> {
        match game {
            _ if self.is_draining() => Err(Unavailable::Draining),
            Wanted::Versus(Opponent::Bot(_), _) if self.bots.available_permits() == 0 => Err(Unavailable::TooManyBots),
            _ => Ok(()),
        }
    }

    /// Call it before the handshake is answered, so that games draw from `--tiles` in the order that they connect.
    pub fn admit(&self, id: GameId, game: Wanted, extras: bool) -> Result<Admission, Unavailable> {
        self.check(&game)?;
        Ok(match game {
            Wanted::Solo(setup) => Admission::Solo(Box::new(self.solo_game(id, &setup, extras))),
            Wanted::Versus(opponent, ruleset) => {
                Admission::Versus { versus: Box::new(self.versus(id, opponent, ruleset)?), extras }
            }
        })
    }

    fn versus(&self, id: GameId, opponent: Opponent, ruleset: Ruleset) -> Result<Versus, Unavailable> {
        let against = match opponent {
            Opponent::Room(name) => Against::Room(Room { name, ruleset }),
            Opponent::Bot(level) => {
                Against::Bot(level, self.bots.clone().try_acquire_owned().map_err(|_| Unavailable::TooManyBots)?)
            }
        };
        Ok(Versus { id, against, ruleset })
    }

    /// `--tiles`, if it applies to this game.
    fn shared_tiles(&self, setup: &Setup<Option<Pieces>>) -> Option<&SharedTiles> {
        self.tiles.as_ref().filter(|_| setup.pieces.is_none() && setup.mode == Mode::Classic)
    }

    fn solo_game(&self, id: GameId, setup: &Setup<Option<Pieces>>, extras: bool) -> Game {
        let shared = self.shared_tiles(setup).cloned();
        let first_two = shared.as_ref().and_then(|tiles| TileList::new(&[tiles.draw(), tiles.draw()]));
        let mut game = Game::new(id, &choose_pieces(setup, first_two), extras);
        game.shared_tiles = shared;
        game
    }

    /// Returns when the game has ended or the player has gone. An error means that there will be no game.
    pub async fn play(self: &Arc<Lobby>, admission: Admission, player: &mut impl Player) -> Result<(), Unavailable> {
        let _counted = self.count_player();
        match admission {
            Admission::Solo(mut game) => {
                let _registration = self.registry.register(game.id(), &game.watchers);
                game.run(player).await;
                Ok(())
            }
            Admission::Versus { versus, extras } => Box::pin(versus.play(self, extras, player)).await,
        }
    }

    /// A drain waits for as long as the result lives.
    pub fn count_player(&self) -> TaskTrackerToken {
        self.players.token()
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

/// The pieces that the request names, or else those from `--tiles`, or else random ones.
fn choose_pieces(wanted: &Setup<Option<Pieces>>, from_flag: Option<TileList>) -> Setup {
    let pieces = wanted.pieces.clone().or(from_flag.map(Pieces::List));
    wanted.with_pieces(pieces.unwrap_or_else(|| Pieces::Seed(rand::random())))
}
