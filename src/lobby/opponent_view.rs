//! Shows a player the opponent's game: the `other` messages.

use tokio::sync::watch;

use super::Throttle;
use crate::engine::Key;
use crate::game::{Player, Report};
use crate::protocol::{State, ToPlayer};

/// Stands between a game and its player, so that the game need not present the match.
pub struct OpponentView<'a, P> {
    player: &'a mut P,
    reports: Throttle<Report>,
    opponent_present: bool,
}

impl<'a, P: Player> OpponentView<'a, P> {
    pub fn new(player: &'a mut P, reports: watch::Receiver<Report>) -> OpponentView<'a, P> {
        OpponentView { player, reports: Throttle::new(reports), opponent_present: true }
    }

    fn show(&mut self) {
        // Clients end their own game on any `event`, so the opponent's is left out.
        if let Some(update) = self.reports.update(|report| report.state.map(|state| State { event: None, ..state })) {
            self.player.send(&ToPlayer::Other(&update));
        }
    }
}

impl<P: Player> Player for OpponentView<'_, P> {
    fn send(&mut self, message: &ToPlayer) {
        if message.is_last() {
            self.show();
        }
        self.player.send(message);
    }

    async fn key(&mut self) -> Option<Key> {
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
