//! Shows a player the opponent's game: the `other` messages.

use tokio::sync::watch;

use super::Throttle;
use crate::game::{Player, Report};
use crate::protocol::{State, ToPlayer};

/// Stands between a game and its player, so that the game need not present the match.
pub struct OpponentView<'a, P> {
    player: &'a mut P,
    reports: Throttle<Report>,
    opponent_present: bool,
}

impl<'a, P> OpponentView<'a, P> {
    pub fn new(player: &'a mut P, reports: watch::Receiver<Report>) -> OpponentView<'a, P> {
        OpponentView { player, reports: Throttle::new(reports), opponent_present: true }
    }

    fn show<K>(&mut self)
    where
        P: Player<K>,
    {
        // Clients end their own game on any `event`, so the opponent's is left out.
        if let Some(update) = self.reports.update(|report| report.state.map(|state| State { event: None, ..state })) {
            self.player.send(&ToPlayer::Other(&update));
        }
    }
}

impl<K, P: Player<K>> Player<K> for OpponentView<'_, P> {
    fn send(&mut self, message: &ToPlayer) {
        if message.is_last() {
            self.show();
        }
        // A timed game names its token to each new connection, which has seen nothing of the opponent.
        if matches!(message, ToPlayer::Timed(message) if message.token.is_some()) {
            self.reports.start_over();
        }
        self.player.send(message);
    }

    async fn key(&mut self) -> Option<K> {
        loop {
            tokio::select! {
                biased;
                present = self.reports.ready(), if self.opponent_present => {
                    self.opponent_present = present;
                    if self.player.is_behind() { self.reports.postpone() } else { self.show() }
                }
                key = self.player.key() => return key,
            }
        }
    }
}
