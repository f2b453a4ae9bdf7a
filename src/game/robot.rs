//! The built-in bot as a player: it waits between keys, as a person would.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

use super::Player;
use crate::bot::{Bot, Level};
use crate::protocol::{Key, Update};
use crate::rules::Move;

pub struct Robot {
    bot: Bot,
    /// The time that it takes over each piece.
    period: Duration,
    next_key: Pin<Box<Sleep>>,
    drop_at: Instant,
}

impl Robot {
    pub fn new(level: Level) -> Robot {
        let (bot, next_key) = (Bot::new(level, rand::random()), Box::pin(sleep(Duration::ZERO)));
        Robot { bot, period: level.period(), next_key, drop_at: Instant::now() }
    }
}

impl Player for Robot {
    fn send(&mut self, update: &Update) {
        self.bot.see(update);
        if update.next.is_some() {
            let now = Instant::now();
            self.drop_at = now + self.period;
            self.next_key.as_mut().reset(now + self.period / 5);
        }
    }

    /// The search takes tens of microseconds, so it runs here, in the game's own task.
    fn poll_key(&mut self, cx: &mut Context<'_>) -> Poll<Option<Key>> {
        loop {
            ready!(self.next_key.as_mut().poll(cx));
            let Some(key) = self.bot.next_key() else { return Poll::Pending };
            let now = Instant::now();
            let gap = match key {
                Move::Drop if now < self.drop_at => {
                    self.next_key.as_mut().reset(self.drop_at);
                    continue;
                }
                Move::Down => self.period / 60,
                _ => self.period / 12,
            };
            self.next_key.as_mut().reset(now + gap);
            return Poll::Ready(Some(Key::Move(key)));
        }
    }
}
