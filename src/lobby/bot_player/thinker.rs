//! Where the built-in bots search, so that a crowd of them waits for the other games and not the reverse.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::task::{JoinHandle, spawn_blocking, yield_now};

use crate::bots::{Bot, Level, Plan, Position};

/// What all the bots of a server share.
pub struct ThinkingTurns {
    /// Lets a few look one piece ahead in each round of the scheduler. That takes less time than handing it to another
    /// thread would.
    in_task: Semaphore,
    /// Keeps the experts to half of the cores.
    on_threads: Arc<Semaphore>,
}

impl Default for ThinkingTurns {
    fn default() -> ThinkingTurns {
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        ThinkingTurns { in_task: Semaphore::new(16), on_threads: Arc::new(Semaphore::new(threads)) }
    }
}

pub struct Thinker<'a> {
    bot: Arc<Mutex<Bot>>,
    is_expert: bool,
    turns: &'a ThinkingTurns,
    search: Option<JoinHandle<Option<Plan>>>,
}

impl Thinker<'_> {
    pub fn new(level: Level, seed: u64, turns: &ThinkingTurns) -> Thinker<'_> {
        Thinker {
            bot: Arc::new(Mutex::new(Bot::new(level, seed))),
            is_expert: level == Level::Expert,
            turns,
            search: None,
        }
    }

    /// Cancel safe: a later call goes on with the same search.
    pub async fn choose(&mut self, position: &Position) -> Option<Plan> {
        if !self.is_expert {
            let _turn = self.turns.in_task.acquire().await;
            yield_now().await;
            return self.bot.lock().choose(position);
        }
        if self.search.is_none() {
            let turn = self.turns.on_threads.clone().acquire_owned().await;
            let (bot, position) = (self.bot.clone(), position.clone());
            self.search = Some(spawn_blocking(move || {
                let _turn = turn;
                bot.lock().choose(&position)
            }));
        }
        let plan = self.search.as_mut()?.await;
        self.search = None;
        plan.ok()?
    }

    /// The piece that it may be thinking about has gone.
    pub fn forget_piece(&mut self) {
        self.search = None;
    }
}
