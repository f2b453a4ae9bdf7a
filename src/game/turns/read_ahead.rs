//! Keeps what a player sends while the game waits for someone else.

use std::collections::VecDeque;

use crate::game::Player;
use crate::game::pacer::MAX_HELD;
use crate::protocol::{Event, FromPlayer, ToPlayer};

pub struct ReadAhead<'a, P> {
    player: &'a mut P,
    held: VecDeque<FromPlayer>,
    /// The words that are held still count.
    pub has_gone: bool,
}

impl<'a, P: Player> ReadAhead<'a, P> {
    pub fn new(player: &'a mut P) -> ReadAhead<'a, P> {
        ReadAhead { player, held: VecDeque::new(), has_gone: false }
    }

    /// Reading on lets replies leave and pings be answered. It is as cancel safe as `wait`.
    pub async fn during<T>(&mut self, wait: impl Future<Output = T>) -> T {
        let mut wait = std::pin::pin!(wait);
        loop {
            tokio::select! {
                biased;
                done = &mut wait => return done,
                word = self.player.key(), if !self.has_gone && self.held.len() < MAX_HELD => match word {
                    Some(word) => self.held.push_back(word),
                    None => self.has_gone = true,
                },
            }
        }
    }
}

impl<P: Player> Player for ReadAhead<'_, P> {
    fn send(&mut self, message: &ToPlayer) {
        self.player.send(message);
    }

    async fn key(&mut self) -> Option<FromPlayer> {
        match self.held.pop_front() {
            None if !self.has_gone => self.player.key().await,
            word => word,
        }
    }

    fn parting(&self) -> Event {
        self.player.parting()
    }
}
