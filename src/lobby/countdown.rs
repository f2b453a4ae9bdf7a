//! The three seconds before a match.

use std::future::pending;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use tracing::debug;

use crate::arena::referee::Status;
use crate::game::{Link, Player};
use crate::protocol::ToPlayer;

#[derive(Debug, PartialEq)]
pub enum Gone {
    Player,
    Opponent,
}

/// An error says who went away meanwhile.
pub async fn count_down(link: &mut Link, player: &mut impl Player) -> Result<(), Gone> {
    let start = Instant::now();
    for count in [3, 2, 1] {
        player.send(&ToPlayer::Countdown(count));
        tokio::select! {
            biased;
            () = ignore_keys(player) => return Err(Gone::Player),
            () = opponent_leaves(link) => return Err(Gone::Opponent),
            () = sleep_until(start + Duration::from_secs(4 - u64::from(count))) => {}
        }
    }
    Ok(())
}

async fn opponent_leaves(link: &mut Link) {
    loop {
        match link.receive().await.tally.status {
            Status::Playing => {}
            Status::ToppedOut => pending().await,
            Status::Left | Status::Unreachable => return,
        }
    }
}

/// Completes when the player has gone.
pub async fn ignore_keys(player: &mut impl Player) {
    while let Some(key) = player.key().await {
        debug!("key {key} ignored: no piece is in play");
    }
}
