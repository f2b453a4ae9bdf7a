//! One game: a task that turns keys and ticks into JSON diffs.

mod clock;
#[cfg(test)]
mod tests;

use std::future::poll_fn;
use std::task::{Context, Poll};

use tracing::debug;

use crate::protocol::{Event, GameId, Key, Update};
use crate::rules::{Change, Classic, Move};
use clock::Clock;

/// Whoever presses a game's keys and sees its messages.
pub trait Player {
    /// Queues a message, to be delivered when the player next has no key ready.
    fn send(&mut self, update: &Update);

    /// The next key, or `None` once the player has gone.
    fn poll_key(&mut self, cx: &mut Context<'_>) -> Poll<Option<Key>>;
}

/// What a player can choose besides the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub gravity: bool,
    pub extras: bool,
}

pub struct Game {
    id: GameId,
    /// The board, and the live and next pieces.
    rules: Classic,
    /// The tokio interval.
    clock: Clock,
    extras: bool,
}

impl Game {
    /// The clock starts now.
    pub fn new(id: GameId, rules: Classic, options: Options) -> Game {
        Game { id, rules, clock: Clock::start(options.gravity), extras: options.extras }
    }

    /// Plays until the game is over or the player has gone.
    pub async fn run(&mut self, player: &mut impl Player) {
        player.send(&Update { id: self.extras.then_some(self.id), ..self.update(Change::Locked) });
        while !self.rules.is_over() {
            tokio::select! {
                biased;
                key = poll_fn(|cx| player.poll_key(cx)) => match key {
                    Some(key) => self.press(key, player),
                    None => return,
                },
                () = poll_fn(|cx| self.clock.poll_tick(cx)) => self.tick(player),
            }
        }
    }

    fn press(&mut self, key: Key, player: &mut impl Player) {
        debug!(game = %self.id, "key {key}");
        match key {
            Key::Pause | Key::Resume if !self.extras => debug!(game = %self.id, "ignored: pausing needs extras=on"),
            Key::Pause | Key::Resume => {
                self.clock.set_paused(key == Key::Pause);
                player.send(&Update { paused: Some(key == Key::Pause), ..Update::default() });
            }
            Key::Move(_) if self.clock.is_paused() => debug!(game = %self.id, "ignored: the game is paused"),
            Key::Move(key) => self.play(key, player),
        }
    }

    fn tick(&mut self, player: &mut impl Player) {
        debug!(game = %self.id, "tick");
        self.play(Move::Down, player);
    }

    fn play(&mut self, key: Move, player: &mut impl Player) {
        match self.rules.play(key) {
            Ok(change) => player.send(&self.update(change)),
            Err(reason) => debug!(game = %self.id, "ignored: {reason}"),
        }
    }

    fn update(&self, change: Change) -> Update {
        match change {
            Change::Moved => Update::moved(self.rules.live()),
            Change::Locked => Update {
                event: self.rules.is_over().then_some(Event::GameOver),
                ..Update::new_piece(&self.rules.view(), self.extras)
            },
        }
    }
}
