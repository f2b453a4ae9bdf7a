//! Starts a timed game, alone or in a match, and sees it through to its last connection's close.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;
use tracing::{Instrument, debug_span};

use super::opponent_view::OpponentView;
use super::timed_player::TimedPlayer;
use super::waiting_player::WaitingPlayer;
use super::{Admission, Closing, Connection, Lobby, NoRound};
use crate::contest::ranking::{Contest, Unranked};
use crate::game::paused::PausedGame;
use crate::game::timed::TimedGame;
use crate::game::{Recorder, Witnesses};
use crate::protocol::Token;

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
        let counted = self.runner.count_player();
        let started = admission.start(&self, &mut WaitingPlayer::new(&mut *connection, predicts)).await;
        let start = match started {
            Ok(start) => start,
            Err(NoRound::PlayerLeft) => return connection.close(Closing::Lost).await,
            Err(NoRound::Draining) => return connection.close(Closing::Draining).await,
            Err(_) => return connection.close(Closing::Finished).await,
        };
        let (token, in_match) = (Token::random(), start.witnesses.opponent.is_some());
        let player = TimedPlayer::new(
            self.rejoins.register(token, place),
            Some(connection),
            in_match,
            self.runner.players.clone(),
        );
        drop(counted);
        let game = TimedGame::new(token, &start.setup, start.pace, predicts, start.witnesses);
        self.run_timed(Box::new(game), player).await;
    }

    /// Goes on with a game that a stop has interrupted. It waits for its player, as after a lost connection.
    pub fn resume(self: &Arc<Lobby>, paused: PausedGame, place: Option<OwnedSemaphorePermit>) {
        let wanted = paused.setup.with_pieces(None);
        let mut recorder = Recorder::new(&self.runner.results, paused.id, paused.identity, &paused.setup);
        recorder.contest = if paused.is_arranged { Err(Unranked::Arranged) } else { Contest::of(&wanted) };
        recorder.ignored = paused.ignored.clone();
        recorder.is_kept = paused.is_recorded;
        let mut witnesses = Witnesses::new(paused.id, paused.identity);
        witnesses.recorder = Some(recorder);
        let game = Box::new(TimedGame::resume(&paused, witnesses));
        let player =
            TimedPlayer::new(self.rejoins.register(paused.token, place), None, false, self.runner.players.clone());
        // The stop may have ended the other games already.
        if self.runner.results.is_stopping() {
            self.rejoins.end_all();
        }
        tokio::spawn(self.clone().run_timed(game, player).instrument(debug_span!("resumed", game = %paused.id)));
    }

    async fn run_timed(self: Arc<Lobby>, mut game: Box<TimedGame>, mut player: TimedPlayer) {
        let registration = self.runner.registry.register(game.witnesses.id, &game.witnesses.watchers);
        let event = match &game.witnesses.opponent {
            Some(link) => {
                let mut view = Box::new(OpponentView::new(&mut player, link, true));
                Box::pin(async {
                    let event = game.run(&mut *view).await;
                    view.finish(event, &mut game.witnesses).await
                })
                .await
            }
            None => game.run(&mut player).await,
        };
        // The result need not wait for the connection to close.
        drop((game, registration));
        player.finish(event).await;
    }
}
