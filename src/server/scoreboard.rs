//! What a tournament posts on its server.

use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;

use crate::lobby::bookings::Bookings;

#[derive(Default)]
pub struct Scoreboard {
    pub bookings: Bookings,
    /// The standings.
    pub json: Mutex<String>,
    /// Whether a page has ever asked for them.
    pub has_readers: AtomicBool,
}
