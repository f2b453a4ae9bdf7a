//! The built-in bot as a player: it knows only the messages that a person would get, and waits between keys.

mod thinker;

use std::future::pending;
use std::time::Duration;

use tokio::task::coop::consume_budget;
use tokio::time::{Instant, sleep_until};

use crate::bots::{Level, Pilot};
use crate::engine::{BotSpeed, Key, Pace};
use crate::game::Player;
use crate::protocol::{FromPlayer, Terms, ToPlayer};
use crate::rules::Move;
use thinker::Thinker;
pub use thinker::ThinkingTurns;

/// How late a timer may fire.
const TIMER_MARGIN: Duration = Duration::from_millis(5);

pub struct BotPlayer<'a> {
    pilot: Pilot,
    thinker: Thinker<'a>,
    /// The time that it takes over each piece.
    period: Duration,
    /// The time from a new piece to its first key.
    reaction: Duration,
    /// The time between two keys.
    gap: Duration,
    next_key_at: Instant,
}

impl BotPlayer<'_> {
    pub fn new(level: Level, seed: u64, terms: Terms, turns: &ThinkingTurns) -> BotPlayer<'_> {
        let least = Duration::from_millis(terms.pace.map_or(0, Pace::gap));
        let period = terms.pps.map_or(level.period(), BotSpeed::period).max(least);
        // One that is slowed down steers as soon as ever, or the piece would have fallen too far.
        let steering = period.min(level.period().max(least));
        // The best steer in one burst, which the opponent gets as one message. That halves the cost of a match.
        let gap = if matches!(level, Level::Hard | Level::Expert) { Duration::ZERO } else { steering / 12 };
        let thinker = Thinker::new(level, seed, turns);
        let now = Instant::now();
        BotPlayer {
            pilot: Pilot::new(now.into(), period),
            thinker,
            period,
            reaction: steering / 6,
            gap,
            next_key_at: now,
        }
    }

    fn planned_key(&self) -> Option<Move> {
        self.pilot.keys().next()
    }
}

impl Player for BotPlayer<'_> {
    fn send(&mut self, message: &ToPlayer) {
        let ToPlayer::Update(update) = message else { return };
        self.pilot.see(update, Instant::now().into());
        if self.pilot.must_hurry() {
            self.reaction = Duration::ZERO;
            self.gap = Duration::ZERO;
        }
        if update.board.is_some() {
            self.next_key_at = Instant::now() + self.reaction;
            self.thinker.forget_piece();
        }
    }

    async fn key(&mut self) -> Option<FromPlayer> {
        loop {
            let (now, key) = (Instant::now(), self.planned_key());
            let drop_at = (key == Some(Move::Drop)).then(|| self.pilot.drop_at(now.into(), self.period, TIMER_MARGIN));
            let due = drop_at.map_or(self.next_key_at, |drop_at| self.next_key_at.max(drop_at.into()));
            if now < due {
                sleep_until(due).await;
                continue;
            }
            consume_budget().await;
            if let Some(key) = key {
                self.next_key_at = now + if key == Move::Down { self.gap / 5 } else { self.gap };
                return Some(FromPlayer::Key(Key::Move(key)));
            }
            let Some(position) = self.pilot.position() else { return pending().await };
            let Some(plan) = self.thinker.choose(position).await else { return pending().await };
            self.pilot.follow(Some(plan));
        }
    }
}
