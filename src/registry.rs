//! Who is playing.

use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Default)]
pub struct Registry {
    games: AtomicUsize,
}

/// A game is running for as long as this lives.
pub struct Listing<'a>(&'a Registry);

impl Registry {
    pub fn list(&self) -> Listing<'_> {
        self.games.fetch_add(1, Ordering::Relaxed);
        Listing(self)
    }

    pub fn games(&self) -> usize {
        self.games.load(Ordering::Relaxed)
    }
}

impl Drop for Listing<'_> {
    fn drop(&mut self) {
        self.0.games.fetch_sub(1, Ordering::Relaxed);
    }
}
