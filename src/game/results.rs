//! Where recorded games go when they end: a bounded queue, so that no game waits on the database.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::{debug, warn};

use super::paused::PausedGame;
use crate::contest::ranking::{Leaderboard, Unranked};
use crate::contest::rating::Contender;
use crate::log_limit::LogLimit;
use crate::metrics;
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{Event, GameId, Identity, Terms, Token};
use crate::rules::Millis;

const MAX_WAITING: usize = 10_000;
/// For the inputs of all running games, and of the results that wait.
const MAX_RECORDING_BYTES: usize = 256 << 20;

/// What one transaction writes whole.
pub enum Outcome {
    Solo(Box<Record>),
    Match(MatchResult),
}

impl Outcome {
    pub fn records(&self) -> Vec<&Record> {
        match self {
            Outcome::Solo(record) => vec![record],
            Outcome::Match(result) => result.seats.iter().filter_map(|seat| seat.record.as_deref()).collect(),
        }
    }
}

pub struct MatchResult {
    pub id: GameId,
    pub terms: Terms,
    pub seed: u64,
    pub party: Option<PartyRound>,
    pub seats: Vec<SeatResult>,
    /// False if it only brings a game ahead, while the round goes on.
    pub is_over: bool,
}

pub struct SeatResult {
    pub game: GameId,
    /// 1 is the winner's.
    pub place: Option<u8>,
    /// Set once its game has ended, if it can count for ratings.
    pub contender: Option<Contender>,
    /// `None` if the game never started, or has gone ahead.
    pub record: Option<Box<Record>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartyRound {
    /// The party's public id.
    pub party: GameId,
    /// From 1.
    pub number: u64,
}

/// A game that has ended.
pub struct Record {
    pub id: GameId,
    pub identity: Option<Identity>,
    /// Whether it began with `timed=on`.
    pub timed: bool,
    pub setup: String,
    pub figures: Figures,
    pub event: Event,
    pub ended: SystemTime,
    pub ranking: Result<Leaderboard, Unranked>,
    /// Whoever holds it may name the game.
    pub token: Option<Token>,
    /// As a [`Recording`](crate::engine::recording::Recording) packs them. `None` if there were too many to keep.
    pub inputs: Option<Vec<u8>>,
    pub ignored: Option<IgnoredWords>,
    pub _held: Held,
}

impl Record {
    pub fn contender(&self) -> Option<Contender> {
        Contender::of(self.identity?, self.timed)
    }
}

/// A tournament's journal stores these under the same names.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Figures {
    pub ms: Millis,
    pub score: u64,
    pub lines: u32,
    pub pieces: u64,
    pub keys: u64,
    pub peak_keys: u64,
    /// The rows that its locks sent, or would have sent in a match.
    pub attack: u64,
    /// The keys that were no repeats. A journal has neither this nor the next.
    #[serde(skip)]
    pub presses: u64,
    /// Faults, under modern rules.
    #[serde(skip)]
    pub finesse: Option<u32>,
}

/// What a record holds on to until it is written.
#[derive(Default)]
pub struct Held {
    /// For its inputs.
    pub(super) _memory: Option<OwnedSemaphorePermit>,
    pub(super) _announced: Option<OnItsWay>,
}

/// An outcome keeps its room in the queue until this is dropped.
pub struct Waiting {
    pub outcome: Outcome,
    _room: OwnedSemaphorePermit,
}

/// Until this is dropped, a request for the game waits for it.
pub struct OnItsWay(GameId, Arc<Mutex<HashSet<GameId>>>);

impl Drop for OnItsWay {
    fn drop(&mut self) {
        self.1.lock().remove(&self.0);
    }
}

pub struct Results {
    queue: mpsc::UnboundedSender<Waiting>,
    room: Arc<Semaphore>,
    on_their_way: Arc<Mutex<HashSet<GameId>>>,
    pub(super) memory: Arc<Semaphore>,
    pub(super) recorders: TaskTracker,
    stopping: AtomicBool,
    /// The games that the stop has interrupted.
    pub paused: Mutex<Vec<PausedGame>>,
    /// The server's own address, for the log.
    address: String,
}

impl Results {
    pub fn new(address: String) -> (Arc<Results>, mpsc::UnboundedReceiver<Waiting>) {
        let (queue, receiver) = mpsc::unbounded_channel();
        let [room, memory] = [MAX_WAITING, MAX_RECORDING_BYTES].map(Semaphore::new).map(Arc::new);
        let (on_their_way, recorders, stopping, paused) = Default::default();
        (Arc::new(Results { queue, room, on_their_way, memory, recorders, stopping, paused, address }), receiver)
    }

    /// Says that a game has ended, which its player may learn before the result is submitted.
    pub fn announce(&self, id: GameId) -> OnItsWay {
        self.on_their_way.lock().insert(id);
        OnItsWay(id, self.on_their_way.clone())
    }

    pub fn is_on_its_way(&self, id: GameId) -> bool {
        self.on_their_way.lock().contains(&id)
    }

    /// Whether any recorded game is running, or waits to be written.
    pub fn expects_any(&self) -> bool {
        !self.recorders.is_empty() || self.waiting() > 0
    }

    pub fn submit(&self, outcome: Outcome) {
        static LOG_LIMIT: LogLimit = LogLimit::per_minute(1);
        let Ok(room) = self.room.clone().try_acquire_owned() else {
            metrics::LOST_RESULTS.inc();
            if LOG_LIMIT.allow() {
                let lost = metrics::LOST_RESULTS.get();
                warn!("a result was lost, since {MAX_WAITING} already wait for the database; {lost} lost in all");
            }
            return;
        };
        for record in outcome.records() {
            debug!("replay at {}/replay?game={}&view=inputs", self.address, record.id);
        }
        let _ = self.queue.send(Waiting { outcome, _room: room });
    }

    /// How many results have yet to be written.
    pub fn waiting(&self) -> usize {
        MAX_WAITING - self.room.available_permits()
    }

    /// Says that the server is about to close its sockets.
    pub fn stop(&self) {
        self.stopping.store(true, Ordering::SeqCst);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::SeqCst)
    }

    /// While the token lives, a game counts as running that has no recorder yet.
    pub fn expect_one(&self) -> TaskTrackerToken {
        self.recorders.token()
    }

    /// Completes when no recorded game is running.
    pub async fn all_submitted(&self) {
        self.recorders.close();
        self.recorders.wait().await;
    }
}
