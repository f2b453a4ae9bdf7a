//! A match, from one player's side: finding the opponent, the countdown, and the game.

use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;
use tracing::{Instrument, debug_span};

use super::bot_player::BotPlayer;
use super::countdown::count_down;
use super::opponent_view::OpponentView;
use super::rooms::Room;
use super::{Lobby, Unavailable};
use crate::arena::bot::Level;
use crate::engine::{Pieces, Setup};
use crate::game::{Game, Link, Opponent, Player};
use crate::protocol::GameId;
use crate::rules::Ruleset;

pub struct Versus {
    pub id: GameId,
    pub against: Against,
    pub ruleset: Ruleset,
}

pub enum Against {
    Room(Room),
    Bot(Level, OwnedSemaphorePermit),
}

impl Versus {
    /// Finds the opponent and counts down. `None` if the player goes first.
    pub async fn meet(self, lobby: &Arc<Lobby>, player: &mut impl Player) -> Result<Option<Link>, Unavailable> {
        let Versus { id, against, ruleset } = self;
        match against {
            Against::Room(room) => lobby.rooms.meet(&room, id, player, &lobby.draining).await,
            Against::Bot(level, permit) => {
                let (mut link, bots_link) = Link::pair(id, GameId::random(), rand::random());
                Ok(count_down(&mut link, player).await.ok().map(|()| {
                    spawn_bot(lobby.clone(), bots_link, ruleset, level, permit);
                    link
                }))
            }
        }
    }

    pub async fn play(self, lobby: &Arc<Lobby>, extras: bool, player: &mut impl Player) -> Result<(), Unavailable> {
        let ruleset = self.ruleset;
        if let Some(link) = self.meet(lobby, player).await? {
            let mut player = OpponentView::new(player, link.reports());
            play_side(lobby, link, ruleset, extras, &mut player).await;
        }
        Ok(())
    }
}

fn spawn_bot(lobby: Arc<Lobby>, link: Link, ruleset: Ruleset, level: Level, permit: OwnedSemaphorePermit) {
    let span = debug_span!(parent: None, "bot", bot = %link.id);
    let game = async move {
        play_side(&lobby, link, ruleset, true, &mut BotPlayer::new(level, &lobby.thinking)).await;
        drop(permit);
    };
    tokio::spawn(game.instrument(span));
}

pub(super) async fn play_side(lobby: &Lobby, link: Link, ruleset: Ruleset, extras: bool, player: &mut impl Player) {
    let mut game = Game::new(link.id, &Setup::new(ruleset, Pieces::Seed(link.seed)), extras);
    game.opponent = Some(Box::new(Opponent::new(link)));
    let _registration = lobby.registry.register(game.id(), &game.watchers);
    game.run(player).await;
}
