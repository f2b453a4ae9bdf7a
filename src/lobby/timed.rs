//! Starts a timed game, alone or in a match, and sees it through to its last connection's close.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;

use super::opponent_view::OpponentView;
use super::timed_player::TimedPlayer;
use super::waiting_player::WaitingPlayer;
use super::{Admission, Closing, Connection, Lobby};
use crate::game::timed::TimedGame;

impl Lobby {
    /// `predicts` says that the player is a page with this server's engine. `place` is the game's share of
    /// `--max-connections`, which it keeps while it waits for its player.
    pub async fn play_timed(
        self: Arc<Lobby>,
        admission: Admission,
        predicts: bool,
        mut connection: Box<dyn Connection>,
        place: Option<OwnedSemaphorePermit>,
    ) {
        let counted = self.count_player();
        let mut waiting = WaitingPlayer::new(&mut *connection, predicts);
        let start = match admission.start(&self, &mut waiting).await {
            Ok(Some(start)) => start,
            Ok(None) if waiting.was_dismissed => return connection.close(Closing::Finished).await,
            Ok(None) => return connection.close(Closing::Lost).await,
            Err(_) => return connection.close(Closing::Draining).await,
        };
        let in_match = start.witnesses.opponent.is_some();
        let mut player = TimedPlayer::new(self.rejoins.register(place), connection, in_match);
        let event = {
            let _registration = self.registry.register(start.witnesses.id, &start.witnesses.watchers);
            let mut game = TimedGame::new(player.rejoinable.token, &start.setup, start.pace, predicts, start.witnesses);
            match game
                .witnesses
                .opponent
                .as_ref()
                .map(|opponent| Box::new(OpponentView::new(&mut player, &opponent.link, true)))
            {
                Some(mut view) => {
                    Box::pin(async {
                        let event = game.run(&mut *view).await;
                        view.finish(event, &mut game.witnesses).await
                    })
                    .await
                }
                None => game.run(&mut player).await,
            }
        };
        drop(counted);
        player.finish(event).await;
    }
}
