//! A game's one way in and out.

use crate::protocol::{Event, FromPlayer, Identity, ToPlayer};

/// Whoever presses a game's keys and reads its messages: a socket, or the built-in bot.
pub trait Player<K = FromPlayer> {
    /// Queues a message. It leaves during a later call of `key`, so a slow reader never holds up the game.
    fn send(&mut self, message: &ToPlayer);

    /// Comes before the countdown of a match of two. Only the page is told.
    fn meet(&mut self, _rival: Option<Identity>) {}

    /// The next key, or `None` once the player has gone. Cancel safe.
    async fn key(&mut self) -> Option<K>;

    /// Whether earlier messages are still waiting to leave.
    fn is_behind(&self) -> bool {
        false
    }

    /// How the game ends once the player has gone. It is `Aborted` if that was not the player's doing.
    fn parting(&self) -> Event {
        Event::Left
    }
}
