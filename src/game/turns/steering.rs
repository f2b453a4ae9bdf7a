//! The part of a turn that takes real time: the player's keys, up to the one that locks the piece.

use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};
use tracing::debug;

use super::TurnGame;
use crate::engine::{Input, Key};
use crate::game::Player;
use crate::protocol::{Event, FromPlayer, ToPlayer, Update};
use crate::rules::Change;

/// Some bots send a key only when a message comes, and count on gravity to bring one.
const REMINDER: Duration = Duration::from_millis(500);
/// Further words for one piece are read [`FLOOD_GAP`] apart, so that a flood takes neither a core nor the replay's room.
const FREE_WORDS: u32 = 1000;
const FLOOD_GAP: Duration = Duration::from_millis(1);

impl TurnGame {
    /// Returns the key that ends the turn, unplayed, or else how the game ends.
    pub(super) async fn steer(&mut self, player: &mut impl Player) -> Result<Key, Event> {
        let deadline = Instant::now() + self.turns.clock.think;
        let mut remind_at = Instant::now() + REMINDER;
        let mut words = 0;
        loop {
            let word = tokio::select! {
                // A key that has arrived counts, however late a busy server looks.
                biased;
                () = self.witnesses.watchers.first_arrives() => {
                    self.witnesses.show_to_watchers(&self.engine);
                    continue;
                }
                word = next_word(player, words) => word.ok_or_else(|| player.parting())?,
                () = sleep_until(deadline) => {
                    self.overran = true;
                    return Err(Event::Left);
                }
                () = sleep_until(remind_at) => {
                    let state = self.witnesses.state(&self.engine);
                    player.send(&ToPlayer::Update(&Update::of(Change::Moved, &state, self.extras)));
                    remind_at = Instant::now() + REMINDER;
                    continue;
                }
            };
            words += 1;
            remind_at = Instant::now() + REMINDER;
            match word {
                FromPlayer::Key(Key::Pause | Key::Resume) => debug!("ignored: a game of turns cannot pause"),
                FromPlayer::Key(key) if self.ends_turn(key) => return Ok(key),
                FromPlayer::Key(key) => self.play(self.engine.now(), &Input::Key(key), player),
                FromPlayer::Sync if self.extras => player.send(&self.witnesses.next_sync()),
                FromPlayer::Sync => debug!("ignored: sync needs extras=on"),
                FromPlayer::NoKey(word) => self.witnesses.ignore(&word),
            }
        }
    }

    /// A classic `down` may lock the piece too, and a `hold` may top out.
    fn ends_turn(&self, key: Key) -> bool {
        let mut trial = self.engine.clone();
        trial.apply(trial.now(), &Input::Key(key)) == Ok(Change::Locked) || trial.ending().is_some()
    }
}

async fn next_word(player: &mut impl Player, words: u32) -> Option<FromPlayer> {
    if words >= FREE_WORDS {
        sleep(FLOOD_GAP).await;
    }
    player.key().await
}
