//! The built-in bot as a player: it knows only the messages that a person would get, and waits between keys.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

use super::Player;
use crate::arena::bot::{Bot, Level};
use crate::protocol::{Key, Update};
use crate::rules::{Board, Move, Piece, Shape};

/// From this SRS level on, a piece falls too fast for the bot to take its time before steering.
const HURRY_LEVEL: u8 = 8;

pub struct Robot {
    bot: Bot,
    board: Board,
    /// The time that it takes over each piece.
    period: Duration,
    /// The time between two keys.
    gap: Duration,
    next_key: Pin<Box<Sleep>>,
    drop_at: Instant,
}

impl Robot {
    pub fn new(level: Level) -> Robot {
        let (bot, next_key) = (Bot::new(level, rand::random()), Box::pin(sleep(Duration::ZERO)));
        Robot {
            bot,
            board: Board::default(),
            period: level.period(),
            gap: level.period() / 12,
            next_key,
            drop_at: Instant::now(),
        }
    }
}

impl Player for Robot {
    fn send(&mut self, update: &Update) {
        if update.level >= Some(HURRY_LEVEL) {
            self.gap = Duration::ZERO;
        }
        if let Some(rows) = &update.board {
            self.board = Board::from_rows(&[&update.above[..], rows].concat());
            let now = Instant::now();
            self.drop_at = now + self.period;
            self.next_key.as_mut().reset(now + 2 * self.gap);
        }
        if let Some(next) = update.next {
            let spare = update.hold.and_then(Shape::from_code).or(Shape::from_code(next));
            self.bot.see_board(self.board, spare.filter(|_| update.can_hold == Some(true)));
        }
        if let Some((code, orientation, x, y, _)) = update.live
            && let Some(shape) = Shape::from_code(code)
        {
            self.bot.see_piece(Piece { shape, orientation, x, y }, update.facing);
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
                Move::Down => self.gap / 5,
                _ => self.gap,
            };
            self.next_key.as_mut().reset(now + gap);
            return Poll::Ready(Some(Key::Move(key)));
        }
    }
}
