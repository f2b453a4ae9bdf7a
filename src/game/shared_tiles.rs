//! `--tiles`: one repeating list that all solo classic games draw from, as the course's `tilestub` is.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::rules::{Shape, TileList};

/// Clones share their place in the list. That is why the engine never holds one.
#[derive(Clone)]
pub struct SharedTiles(Arc<(TileList, AtomicUsize)>);

impl SharedTiles {
    pub fn new(list: TileList) -> SharedTiles {
        SharedTiles(Arc::new((list, AtomicUsize::new(0))))
    }

    /// The list from its start, for a game that must know its pieces in advance.
    pub fn list(&self) -> TileList {
        self.0.0.clone()
    }

    pub fn draw(&self) -> Shape {
        let (list, drawn) = &*self.0;
        list.get(drawn.fetch_add(1, Ordering::Relaxed))
    }
}
