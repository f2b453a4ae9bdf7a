//! How watchers see a game. The channel exists only while someone watches, so an unwatched game publishes nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use atomic_waker::AtomicWaker;
use parking_lot::Mutex;
use tokio::sync::watch;

use crate::protocol::State;

/// The latest state of a game: `None` until the game has answered, and closed once it is gone.
pub type StateReceiver = watch::Receiver<Option<State>>;

/// Where a watcher asks for a game.
#[derive(Default)]
pub struct Doorbell {
    rung: AtomicBool,
    game: AtomicWaker,
    channel: Mutex<Option<watch::Sender<Option<State>>>>,
}

impl Doorbell {
    pub fn ring(&self) -> StateReceiver {
        let mut channel = self.channel.lock();
        let open = || {
            self.rung.store(true, Ordering::SeqCst);
            self.game.wake();
            watch::Sender::new(None)
        };
        channel.get_or_insert_with(open).subscribe()
    }
}

/// The game's end.
#[derive(Default)]
pub struct Feed {
    pub doorbell: Arc<Doorbell>,
    watched: bool,
}

impl Feed {
    /// Ready when a first watcher has come, and wants the state.
    pub fn poll_rung(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.doorbell.game.register(cx.waker());
        if !self.doorbell.rung.load(Ordering::SeqCst) {
            return Poll::Pending;
        }
        self.doorbell.rung.store(false, Ordering::SeqCst);
        self.watched = true;
        Poll::Ready(())
    }

    pub fn is_watched(&self) -> bool {
        self.watched
    }

    pub fn publish(&mut self, state: State) {
        let mut channel = self.doorbell.channel.lock();
        self.watched = channel.as_ref().is_some_and(|channel| channel.send(Some(state)).is_ok());
        if !self.watched {
            *channel = None;
        }
    }
}
