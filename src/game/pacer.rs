//! Holds back a key that would lock a piece too soon, and the keys behind it.

use std::collections::VecDeque;

use futures_util::future::Either;
use tokio::time::sleep_until;

use super::Player;
use super::clock::Clock;
use crate::engine::{Engine, Pace};
use crate::protocol::FromPlayer;

/// While this many keys wait, no more are read.
pub const MAX_HELD: usize = 100_000;

pub struct Pacer {
    pub pace: Pace,
    held: VecDeque<FromPlayer>,
}

impl Pacer {
    pub fn new(pace: Pace) -> Box<Pacer> {
        Box::new(Pacer { pace, held: VecDeque::new() })
    }

    async fn key(&mut self, engine: &Engine, clock: &Clock, player: &mut impl Player) -> Option<FromPlayer> {
        loop {
            let key = match self.held.front() {
                Some(&FromPlayer::Key(key)) => key,
                Some(FromPlayer::Sync) => return self.held.pop_front(),
                None => {
                    self.held.push_back(player.key().await?);
                    continue;
                }
            };
            let Some(time) = self.pace.holds_until(engine, clock.read_until_due(engine), key) else {
                return self.held.pop_front();
            };
            // Reading on lets the replies leave, and shows at once if the player goes.
            loop {
                tokio::select! {
                    biased;
                    () = sleep_until(clock.instant_at(time)) => break,
                    key = player.key(), if self.held.len() < MAX_HELD => self.held.push_back(key?),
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
