//! The way into a match: finding the opponent, and the countdown.

use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;
use tracing::{Instrument, debug_span};

use super::admission::Start;
use super::bot_player::BotPlayer;
use super::countdown::count_down;
use super::rooms::Room;
use super::{Lobby, Unavailable};
use crate::arena::bot::Level;
use crate::game::{Link, Player};
use crate::protocol::{GameId, Name, Opponent};
use crate::rules::Ruleset;

pub struct Versus {
    id: GameId,
    name: Option<Name>,
    against: Against,
    ruleset: Ruleset,
}

enum Against {
    Room(Room),
    Bot(Level, OwnedSemaphorePermit),
}

impl Versus {
    pub fn new(
        lobby: &Lobby,
        id: GameId,
        name: Option<Name>,
        opponent: &Opponent,
        ruleset: Ruleset,
    ) -> Result<Versus, Unavailable> {
        let against = match opponent {
            Opponent::Room(name) => Against::Room(Room { name: name.clone(), ruleset }),
            Opponent::Bot(level) => {
                Against::Bot(*level, lobby.bots.clone().try_acquire_owned().map_err(|_| Unavailable::TooManyBots)?)
            }
        };
        Ok(Versus { id, name, against, ruleset })
    }

    /// Finds the opponent and counts down. `None` if the player goes first.
    pub async fn meet(self, lobby: &Arc<Lobby>, player: &mut impl Player) -> Result<Option<Box<Start>>, Unavailable> {
        let Versus { id, name, against, ruleset } = self;
        let link = match against {
            Against::Room(room) => lobby.rooms.meet(&room, id, player, &lobby.draining).await?,
            Against::Bot(level, permit) => {
                let (mut link, bots_link) = Link::pair(id, GameId::random(), rand::random());
                count_down(&mut link, player).await.ok().map(|()| {
                    spawn_bot(lobby.clone(), bots_link, ruleset, level, permit);
                    link
                })
            }
        };
        Ok(link.map(|link| lobby.match_start(link, name, ruleset)))
    }
}

pub fn spawn_bot(lobby: Arc<Lobby>, link: Link, ruleset: Ruleset, level: Level, permit: OwnedSemaphorePermit) {
    let span = debug_span!(parent: None, "bot", bot = %link.id);
    let game = async move {
        let mut game = lobby.match_start(link, format!("Bot ({level})").parse().ok(), ruleset).into_game(true);
        let _registration = lobby.registry.register(game.id(), &game.additions.watchers);
        game.run(&mut BotPlayer::new(level, &lobby.thinking)).await;
        drop(permit);
    };
    tokio::spawn(game.instrument(span));
}
