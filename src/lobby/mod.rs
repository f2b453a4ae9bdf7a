//! Where games start: who is playing, and who meets whom.

mod admission;
pub mod bookings;
mod bot_player;
mod connection;
mod farewells;
mod opponent_view;
pub mod party;
pub mod registry;
pub mod rejoins;
pub mod rooms;
mod seating;
#[cfg(test)]
pub mod tests;
mod throttle;
mod timed;
mod timed_player;
mod versus;
mod waiting_player;

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use crate::game::results::Results;
use crate::game::{Game, Player, SharedTiles};
use crate::protocol::{Opponent, Wanted};
use crate::rules::TileList;
pub use admission::Admission;
use bookings::Bookings;
use bot_player::ThinkingTurns;
pub use connection::{Closing, Connection, Received};
use opponent_view::OpponentView;
use party::Parties;
use registry::Registry;
use rejoins::Rejoins;
use rooms::Rooms;
pub use seating::{Entrant, NoRound, Seating, ignore_keys};
pub use throttle::Throttle;

pub struct Lobby {
    pub registry: Arc<Registry>,
    pub rooms: Arc<Rooms>,
    pub parties: Parties,
    pub bookings: Bookings,
    pub rejoins: Arc<Rejoins>,
    pub results: Arc<Results>,
    record_all: bool,
    tiles: Option<SharedTiles>,
    /// One permit for each bot that plays.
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
    TooManyParties,
    Draining,
}

#[derive(Default)]
pub struct Options {
    pub tiles: Option<TileList>,
    pub max_bots: usize,
    pub record_all: bool,
}

impl Lobby {
    pub fn new(Options { tiles, max_bots, record_all }: Options, results: Arc<Results>) -> Arc<Lobby> {
        Arc::new(Lobby {
            registry: Arc::default(),
            rooms: Arc::default(),
            parties: Parties::default(),
            bookings: Bookings::default(),
            rejoins: Arc::default(),
            results,
            record_all,
            tiles: tiles.map(SharedTiles::new),
            bots: Arc::new(Semaphore::new(max_bots.min(Semaphore::MAX_PERMITS))),
            thinking: ThinkingTurns::default(),
            draining: CancellationToken::new(),
            players: TaskTracker::new(),
        })
    }

    /// Whether there is room for the request now. It changes nothing, and comes before [`Lobby::admit`].
    pub fn check(&self, game: &Wanted) -> Result<(), Unavailable> {
        match game {
            _ if self.is_draining() => Err(Unavailable::Draining),
            Wanted::Versus(Opponent::Bot(_), _) if self.bots.available_permits() == 0 => Err(Unavailable::TooManyBots),
            _ => Ok(()),
        }
    }

    /// Returns when the game has ended or the player has gone. An error means that there will be no game.
    pub async fn play(
        self: &Arc<Lobby>,
        admission: Admission,
        extras: bool,
        player: &mut impl Player,
    ) -> Result<(), Unavailable> {
        let _counted = self.count_player();
        let Some(mut game) = admission.start(self, player).await?.map(|start| start.into_game(extras)) else {
            return Ok(());
        };
        self.run(&mut game, player, true).await;
        Ok(())
    }

    /// `shows_target` is false for the bot, which reads no `other` messages.
    async fn run(&self, game: &mut Game, player: &mut impl Player, shows_target: bool) {
        let _registration = self.registry.register(game.witnesses.id, &game.witnesses.watchers);
        let Some(opponent) = &game.witnesses.opponent else {
            game.run(player).await;
            return;
        };
        let mut view = Box::new(OpponentView::new(player, &opponent.link, shows_target));
        Box::pin(async move {
            let event = game.run(&mut *view).await;
            view.finish(event, &mut game.witnesses).await;
        })
        .await;
    }

    fn bot_permit(&self) -> Result<OwnedSemaphorePermit, Unavailable> {
        self.bots.clone().try_acquire_owned().map_err(|_| Unavailable::TooManyBots)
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

    /// Completes when a drain begins.
    pub fn draining(&self) -> impl Future<Output = ()> {
        self.draining.cancelled()
    }

    pub fn is_draining(&self) -> bool {
        self.draining.is_cancelled()
    }
}
