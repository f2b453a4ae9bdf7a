//! Holds back a key that would lock a piece too soon, and the keys behind it.

use std::collections::VecDeque;

use futures_util::future::{Either, OptionFuture};
use tokio::time::sleep_until;

use super::Player;
use super::clock::Clock;
use crate::engine::{Engine, Key, Pace};
use crate::protocol::FromPlayer;

/// While this many keys wait, no more are read.
pub const MAX_HELD: usize = 100_000;

pub struct Pacer {
    pub pace: Pace,
    /// `None` is a `sync`. Words that are no keys wait for nothing.
    held: VecDeque<Option<Key>>,
}

impl Pacer {
    pub fn new(pace: Pace) -> Box<Pacer> {
        Box::new(Pacer { pace, held: VecDeque::new() })
    }

    async fn key(&mut self, engine: &Engine, clock: &Clock, player: &mut impl Player) -> Option<FromPlayer> {
        loop {
            let held_until = match self.held.front() {
                Some(&Some(key)) => self.pace.holds_until(engine, clock.read_until_due(engine), key),
                _ => None,
            };
            if held_until.is_none()
                && let Some(first) = self.held.pop_front()
            {
                return Some(first.map_or(FromPlayer::Sync, FromPlayer::Key));
            }
            // Reading on lets the replies leave, and shows at once if the player goes.
            loop {
                tokio::select! {
                    biased;
                    Some(()) = OptionFuture::from(held_until.map(|time| sleep_until(clock.instant_at(time)))) => break,
                    key = player.key(), if self.held.len() < MAX_HELD => match key? {
                        FromPlayer::Key(key) => self.held.push_back(Some(key)),
                        FromPlayer::Sync => self.held.push_back(None),
                        no_key => return Some(no_key),
                    },
                }
                if held_until.is_none() {
                    break;
                }
            }
        }
    }
}

/// The player's next key, as soon as the game's pace allows it. Cancel safe.
pub fn key(
    pacer: &mut Option<Box<Pacer>>,
    engine: &Engine,
    clock: &Clock,
    player: &mut impl Player,
) -> impl Future<Output = Option<FromPlayer>> {
    match pacer {
        // Boxed, and with no `async` around it, so that a game without a pace holds no room for this future.
        Some(pacer) => Either::Left(Box::pin(pacer.key(engine, clock, player))),
        None => Either::Right(player.key()),
    }
}
