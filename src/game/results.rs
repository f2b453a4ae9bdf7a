//! Where recorded games go when they end: a bounded queue, so that no game waits on the database.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio_util::task::TaskTracker;
use tracing::{debug, warn};

use crate::arena::ranking::{Leaderboard, Unranked};
use crate::log_limit::LogLimit;
use crate::metrics;
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{Event, GameId, Name, Token};
use crate::rules::Millis;

const MAX_WAITING: usize = 10_000;
/// For the inputs of all running games, and of the results that wait.
const MAX_RECORDING_BYTES: usize = 256 << 20;

/// A game that has ended.
pub struct Record {
    pub id: GameId,
    pub name: Option<Name>,
    pub setup: String,
    pub round: Option<RoundTag>,
    pub figures: Figures,
    pub event: Event,
    pub ended: SystemTime,
    pub ranking: Result<Leaderboard, Unranked>,
    /// Whoever holds it may name the game.
    pub token: Option<Token>,
    /// As a [`Recording`](crate::engine::recording::Recording) packs them. `None` if there were too many to keep.
    pub inputs: Option<Vec<u8>>,
    pub ignored: Option<IgnoredWords>,
}

/// The match that a game was part of.
#[derive(Clone, Copy, Debug)]
pub struct RoundTag {
    /// The same for all its games, on whichever server they ran.
    pub id: GameId,
    pub players: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Figures {
    pub ms: Millis,
    pub score: u64,
    pub lines: u32,
    pub pieces: u64,
    pub keys: u64,
    pub peak_keys: u64,
    /// The rows that its locks sent, or would have sent in a match.
    pub attack: u64,
}

/// A result keeps its place in the queue, and the memory of its inputs, until this is dropped.
pub struct Waiting {
    pub record: Record,
    _held: (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>),
}

pub struct Results {
    queue: mpsc::UnboundedSender<Box<Waiting>>,
    places: Arc<Semaphore>,
    pub(super) memory: Arc<Semaphore>,
    pub(super) recorders: TaskTracker,
    stopping: AtomicBool,
    /// The server's own address, for the log.
    address: String,
}

impl Results {
    pub fn new(address: String) -> (Arc<Results>, mpsc::UnboundedReceiver<Box<Waiting>>) {
        let (queue, receiver) = mpsc::unbounded_channel();
        let [places, memory] = [MAX_WAITING, MAX_RECORDING_BYTES].map(Semaphore::new).map(Arc::new);
        let (recorders, stopping) = Default::default();
        (Arc::new(Results { queue, places, memory, recorders, stopping, address }), receiver)
    }

    pub fn submit(&self, mut record: Record, memory: Option<OwnedSemaphorePermit>) {
        static LOG_LIMIT: LogLimit = LogLimit::per_minute(1);
        // Nobody has left or won by a socket that the server closed.
        if self.stopping.load(Ordering::SeqCst) && matches!(record.event, Event::Left | Event::OpponentLeft) {
            record.event = Event::Aborted;
        }
        let Ok(place) = self.places.clone().try_acquire_owned() else {
            metrics::LOST_RESULTS.inc();
            if LOG_LIMIT.allow() {
                let lost = metrics::LOST_RESULTS.get();
                warn!("a result was lost, since {MAX_WAITING} already wait for the database; {lost} lost in all");
            }
            return;
        };
        debug!("replay at {}/replay?game={}", self.address, record.id);
        let _ = self.queue.send(Box::new(Waiting { record, _held: (place, memory) }));
    }

    /// How many results have yet to be written.
    pub fn waiting(&self) -> usize {
        MAX_WAITING - self.places.available_permits()
    }

    /// Says that the server is about to close its sockets.
    pub fn stop(&self) {
        self.stopping.store(true, Ordering::SeqCst);
    }

    /// Completes when no recorded game is running.
    pub async fn all_submitted(&self) {
        self.recorders.close();
        self.recorders.wait().await;
    }
}
