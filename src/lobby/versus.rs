//! The way into a match: finding the opponents, and the countdown.

use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;
use tracing::{Instrument, debug_span};

use super::admission::Start;
use super::bot_player::BotPlayer;
use super::countdown::{NotingPlayer, count_down};
use super::party::Entry;
use super::rooms::Room;
use super::{Lobby, Unavailable};
use crate::bots::Level;
use crate::game::{Link, Player};
use crate::protocol::{GameId, Name, Opponent, Terms};

pub struct Versus {
    id: GameId,
    name: Option<Name>,
    against: Against,
}

enum Against {
    Room(Room),
    Bot(Level, Terms, OwnedSemaphorePermit),
    Party(Box<Entry>),
}

impl Versus {
    pub fn new(
        lobby: &Lobby,
        id: GameId,
        name: Option<Name>,
        opponent: &Opponent,
        terms: Terms,
    ) -> Result<Versus, Unavailable> {
        let against = match opponent {
            Opponent::Room(name) => Against::Room(Room { name: name.clone(), terms }),
            Opponent::Bot(level) => Against::Bot(*level, terms, lobby.bot_permit()?),
        };
        Ok(Versus { id, name, against })
    }

    pub fn in_party(id: GameId, entry: Entry) -> Versus {
        Versus { id, name: None, against: Against::Party(Box::new(entry)) }
    }

    /// Finds the opponents and counts down. `None` if the player goes first.
    pub async fn meet(self, lobby: &Arc<Lobby>, player: &mut impl Player) -> Result<Option<Box<Start>>, Unavailable> {
        let Versus { id, mut name, against } = self;
        let player = &mut NotingPlayer { player, ignored: Default::default() };
        let link = match against {
            Against::Room(room) => lobby.rooms.meet(&room, id, player, &lobby.draining).await?,
            Against::Bot(level, terms, permit) => {
                let (link, bots_link) = Link::pair([id, GameId::random()], terms, rand::random());
                spawn_bot(lobby.clone(), bots_link, level, format!("Bot ({level})").parse().ok(), permit);
                count_down(&link, player).await.ok().map(|()| link)
            }
            Against::Party(mut entry) => {
                let link = entry.meet(player, &lobby.draining).await?;
                name = entry.name;
                link
            }
        };
        let Some(mut start) = link.map(|link| lobby.match_start(link, name)) else { return Ok(None) };
        if let Some(recorder) = &mut start.additions.recorder {
            recorder.ignored = std::mem::take(&mut player.ignored);
        }
        Ok(Some(start))
    }
}

pub fn spawn_bot(lobby: Arc<Lobby>, link: Link, level: Level, name: Option<Name>, permit: OwnedSemaphorePermit) {
    let span = debug_span!(parent: None, "bot", bot = %link.seat.game);
    // The name tells apart a party's bots of one level, which would otherwise make the same mistakes.
    let salt = name
        .iter()
        .flat_map(|name| name.as_str().bytes())
        .fold(0u64, |salt, byte| salt.rotate_left(7) ^ u64::from(byte));
    let game = async move {
        let mut bot = BotPlayer::new(level, link.seat.seed ^ salt, link.seat.pace, &lobby.thinking);
        if count_down(&link, &mut bot).await.is_ok() {
            let mut game = lobby.match_start(link, name).into_game(true);
            // The bot keeps the pace by itself. It would press a key again that was held back.
            game.additions.pacer = None;
            lobby.run(&mut game, &mut bot, false).await;
        }
        drop(permit);
    };
    tokio::spawn(game.instrument(span));
}
