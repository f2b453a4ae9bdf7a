//! Starts a timed game, alone or in a match, and sees it through to its last connection's close.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;

use super::opponent_view::OpponentView;
use super::timed_player::TimedPlayer;
use super::versus::Versus;
use super::waiting_player::WaitingPlayer;
use super::{Closing, Connection, Lobby, Unavailable, choose_pieces};
use crate::engine::{Pieces, Setup};
use crate::game::timed::TimedGame;
use crate::game::{Opponent, SharedTiles};
use crate::protocol::{GameId, Wanted};

/// A request for a timed game that has been granted.
pub struct TimedAdmission {
    id: GameId,
    game: Admitted,
    /// The player is a page with this server's engine.
    predicts: bool,
}

enum Admitted {
    Solo(Box<Setup>),
    Versus(Versus),
}

impl Lobby {
    pub fn admit_timed(&self, id: GameId, game: Wanted, predicts: bool) -> Result<TimedAdmission, Unavailable> {
        self.check(&game)?;
        let game = match game {
            Wanted::Solo(setup) => {
                Admitted::Solo(Box::new(choose_pieces(&setup, self.shared_tiles(&setup).map(SharedTiles::list))))
            }
            Wanted::Versus(opponent, ruleset) => Admitted::Versus(self.versus(id, opponent, ruleset)?),
        };
        Ok(TimedAdmission { id, game, predicts })
    }

    /// `place` is the game's share of `--max-connections`, which it keeps while it waits for its player.
    pub async fn play_timed(
        self: Arc<Lobby>,
        TimedAdmission { id, game, predicts }: TimedAdmission,
        mut connection: Box<dyn Connection>,
        place: Option<OwnedSemaphorePermit>,
    ) {
        let counted = self.count_player();
        let (setup, link) = match game {
            Admitted::Solo(setup) => (setup, None),
            Admitted::Versus(versus) => {
                let ruleset = versus.ruleset;
                match Box::pin(versus.meet(&self, &mut WaitingPlayer::new(&mut *connection, predicts))).await {
                    Ok(Some(link)) => (Box::new(Setup::new(ruleset, Pieces::Seed(link.seed))), Some(link)),
                    Ok(None) => return connection.close(Closing::Lost).await,
                    Err(_) => return connection.close(Closing::Draining).await,
                }
            }
        };
        let mut player = TimedPlayer::new(self.rejoins.register(place), connection, link.is_some());
        let event = {
            let mut game = TimedGame::new(id, player.rejoinable.token, &setup, predicts);
            let _registration = self.registry.register(id, &game.watchers);
            match link {
                Some(link) => {
                    let mut player = OpponentView::new(&mut player, link.reports());
                    game.opponent = Some(Opponent::new(link));
                    Box::pin(game.run(&mut player)).await
                }
                None => game.run(&mut player).await,
            }
        };
        drop(counted);
        player.finish(event).await;
    }
}
