//! The three seconds before a match.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use tracing::debug;

use crate::contest::referee::{Ruling, Status};
use crate::game::{Link, Player};
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{FromPlayer, ToPlayer, quoted};

#[derive(Debug, PartialEq)]
pub enum Gone {
    Player,
    Opponents,
}

/// An error says who went away meanwhile: the player, or all of the others.
pub async fn count_down(link: &Link, player: &mut impl Player) -> Result<(), Gone> {
    let start = Instant::now();
    for count in [3, 2, 1] {
        player.send(&ToPlayer::Countdown(count));
        tokio::select! {
            biased;
            () = ignore_keys(player) => return Err(Gone::Player),
            () = is_called_off(link) => return Err(Gone::Opponents),
            () = sleep_until(start + Duration::from_secs(4 - u64::from(count))) => {}
        }
    }
    Ok(())
}

/// An opponent whose countdown ended a moment sooner may have topped out already, and that match stands.
async fn is_called_off(link: &Link) {
    let others_left = |ruling: &Ruling| matches!(ruling.last_out, Some((Status::Left | Status::Unreachable, _)));
    let _ = link.answers().wait_for(|answer| others_left(&answer.ruling) || answer.ruling.place.is_some()).await;
}

/// Completes when the player has gone.
pub async fn ignore_keys(player: &mut impl Player) {
    while let Some(key) = player.key().await {
        match key {
            FromPlayer::Key(key) => debug!("key {key} ignored: no piece is in play"),
            FromPlayer::Sync => debug!("key sync ignored: no piece is in play"),
            FromPlayer::NoKey(word) => debug!("ignored: {} is not a key", quoted(&word)),
        }
    }
}

/// Notes a player's words that are no keys, for the recorder of a match that has yet to start.
pub struct NotingPlayer<'a, P> {
    pub player: &'a mut P,
    pub ignored: IgnoredWords,
}

impl<P: Player> Player for NotingPlayer<'_, P> {
    fn send(&mut self, message: &ToPlayer) {
        self.player.send(message);
    }

    async fn key(&mut self) -> Option<FromPlayer> {
        let key = self.player.key().await?;
        if let FromPlayer::NoKey(word) = key {
            self.ignored.add(&word);
        }
        Some(key)
    }
}
