//! The built-in bot as a player: it knows only the messages that a person would get, and waits between keys.

use std::future::pending;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::coop::consume_budget;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};

use crate::arena::bot::{Bot, Level};
use crate::engine::{Key, Pace};
use crate::game::Player;
use crate::protocol::ToPlayer;
use crate::rules::{Board, Move, Piece, Shape};

/// From this SRS level on, a piece falls too fast for the bot to take its time before steering.
const HURRY_LEVEL: u8 = 8;

/// Lets a few bots search in each round of the scheduler, so that a crowd of them waits for the other games and not
/// the reverse. A search takes less time than handing it to another thread would.
pub struct ThinkingTurns(Semaphore);

impl Default for ThinkingTurns {
    fn default() -> ThinkingTurns {
        ThinkingTurns(Semaphore::new(16))
    }
}

pub struct BotPlayer<'a> {
    bot: Bot,
    turns: &'a ThinkingTurns,
    board: Board,
    /// The time that it takes over each piece.
    period: Duration,
    /// The time from a new piece to its first key.
    reaction: Duration,
    /// The time between two keys.
    gap: Duration,
    next_key_at: Instant,
    drop_at: Instant,
}

impl BotPlayer<'_> {
    pub fn new(level: Level, seed: u64, pace: Option<Pace>, turns: &ThinkingTurns) -> BotPlayer<'_> {
        let period = level.period().max(Duration::from_millis(pace.map_or(0, Pace::gap)));
        let (bot, now) = (Bot::new(level, seed), Instant::now());
        // `hard` steers in one burst, which the opponent gets as one message. That halves the cost of its match.
        let gap = if level == Level::Hard { Duration::ZERO } else { period / 12 };
        let (board, reaction) = (Board::default(), period / 6);
        BotPlayer { bot, turns, board, period, reaction, gap, next_key_at: now, drop_at: now }
    }

    async fn choose(&mut self) -> Option<Move> {
        if self.bot.must_think() {
            let _turn = self.turns.0.acquire().await;
            yield_now().await;
        }
        self.bot.next_key()
    }
}

impl Player for BotPlayer<'_> {
    fn send(&mut self, message: &ToPlayer) {
        let ToPlayer::Update(update) = message else { return };
        if update.level >= Some(HURRY_LEVEL) {
            (self.reaction, self.gap) = (Duration::ZERO, Duration::ZERO);
        }
        if let Some(rows) = &update.board {
            self.board = Board::from_rows(&[&update.above[..], rows].concat());
            let now = Instant::now();
            (self.next_key_at, self.drop_at) = (now + self.reaction, now + self.period);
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

    async fn key(&mut self) -> Option<Key> {
        loop {
            if Instant::now() < self.next_key_at {
                sleep_until(self.next_key_at).await
            } else {
                consume_budget().await
            }
            let Some(key) = self.choose().await else { return pending().await };
            let now = Instant::now();
            if key == Move::Drop && now < self.drop_at {
                self.next_key_at = self.drop_at;
                continue;
            }
            self.next_key_at = now + if key == Move::Down { self.gap / 5 } else { self.gap };
            return Some(Key::Move(key));
        }
    }
}
