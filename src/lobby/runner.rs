//! Runs games and counts them. Rooms, parties and tournaments all start theirs here.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::bot_player::ThinkingTurns;
use super::opponent_view::OpponentView;
use super::registry::Registry;
use crate::game::results::Results;
use crate::game::{Game, Player};

pub struct Runner {
    pub registry: Arc<Registry>,
    pub results: Arc<Results>,
    /// One permit for each bot that plays.
    pub(super) bots: Arc<Semaphore>,
    pub(super) thinking: ThinkingTurns,
    /// Cancelled when the server stops taking new games.
    pub(super) draining: CancellationToken,
    /// Counts each player from admission to the end of the game.
    pub(super) players: TaskTracker,
}

/// Why a request gets no game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unavailable {
    TooManyBots,
    TooManyParties,
    Draining,
}

impl Runner {
    pub fn new(max_bots: usize, results: Arc<Results>) -> Runner {
        Runner {
            registry: Arc::default(),
            results,
            bots: Arc::new(Semaphore::new(max_bots.min(Semaphore::MAX_PERMITS))),
            thinking: ThinkingTurns::default(),
            draining: CancellationToken::new(),
            players: TaskTracker::new(),
        }
    }

    /// `shows_target` is false for the bot, which reads no `other` messages.
    pub(super) async fn run(&self, game: &mut Game, player: &mut impl Player, shows_target: bool) {
        let _registration = self.registry.register(game.witnesses.id, &game.witnesses.watchers);
        let Some(link) = &game.witnesses.opponent else {
            game.run(player).await;
            return;
        };
        let mut view = Box::new(OpponentView::new(player, link, shows_target));
        Box::pin(async move {
            let event = game.run(&mut *view).await;
            view.finish(event, &mut game.witnesses).await;
        })
        .await;
    }

    pub(super) fn bot_permit(&self) -> Result<OwnedSemaphorePermit, Unavailable> {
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
