//! How watchers see a game. The channel exists only while someone watches, so an unwatched game publishes nothing.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use crate::protocol::State;

/// The latest state of a game. It is `None` until the game has answered, and closes when the game is gone.
pub type StateReceiver = watch::Receiver<Option<State>>;

/// Where watchers subscribe to a game.
#[derive(Default)]
pub struct WatchersHandle {
    channel: Mutex<Option<watch::Sender<Option<State>>>>,
    opened: Notify,
}

impl WatchersHandle {
    pub fn subscribe(&self) -> StateReceiver {
        let open = || {
            self.opened.notify_one();
            watch::Sender::new(None)
        };
        self.channel.lock().get_or_insert_with(open).subscribe()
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
        self.handle.opened.notified()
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
            let mut channel = self.handle.channel.lock();
            *channel = channel.take().filter(|channel| channel.send(Some(*state)).is_ok());
            self.watched = channel.is_some();
        }
    }
}
