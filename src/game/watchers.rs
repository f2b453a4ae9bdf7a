//! How watchers see a game. The channel exists only while someone watches, so an unwatched game publishes nothing.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Poll, Waker};

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::protocol::State;

/// The latest state of a game. It is `None` until the game has answered, and closes when the game is gone.
pub type StateReceiver = watch::Receiver<Option<State>>;

/// Where watchers subscribe to a game.
#[derive(Default)]
pub struct WatchersHandle(Mutex<Shared>);

#[derive(Default)]
struct Shared {
    channel: Option<watch::Sender<Option<State>>>,
    /// Wakes the game's task. A `Notify` would take 80 bytes more in every game.
    game: Option<Waker>,
}

impl WatchersHandle {
    pub fn subscribe(&self) -> StateReceiver {
        let mut shared = self.0.lock();
        if let Some(game) = shared.game.take() {
            game.wake();
        }
        shared.channel.get_or_insert_default().subscribe()
    }
}

/// The sending half of the watchers' channel.
#[derive(Default)]
pub struct Watchers {
    handle: Arc<WatchersHandle>,
    watched: bool,
}

impl Watchers {
    pub fn handle(&self) -> Arc<WatchersHandle> {
        self.handle.clone()
    }

    /// Completes when an unwatched game gets a watcher. Cancel safe.
    pub fn first_arrives(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let mut shared = self.handle.0.lock();
            if shared.channel.is_some() && !self.watched {
                return Poll::Ready(());
            }
            shared.game.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
            Poll::Pending
        })
    }

    /// Starts publishing, with the state that the first watcher waits for.
    pub fn start(&mut self, state: &State) {
        self.watched = true;
        self.publish(state);
    }

    pub fn is_watched(&self) -> bool {
        self.watched
    }

    pub fn publish(&mut self, state: &State) {
        if self.watched {
            let channel = &mut self.handle.0.lock().channel;
            *channel = channel.take().filter(|channel| channel.send(Some(*state)).is_ok());
            self.watched = channel.is_some();
        }
    }
}
