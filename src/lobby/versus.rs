//! Where a player's opponents come from: a room, the built-in bot, a party or a tournament's booking.

use std::sync::Arc;

use super::party::WaitingMember;
use super::rooms::Room;
use super::start::Start;
use super::{Entrant, Lobby, NoRound, Seating, Unavailable};
use crate::game::{Link, Player};
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{Event, FromPlayer, GameId, Name, Opponent, Terms, ToPlayer, Update};

pub enum Versus {
    Room(Room, GameId, Option<Name>),
    /// The player and the bot.
    Bot(Vec<Entrant>, Terms, Seating),
    Party(WaitingMember),
    Booked(Seating),
}

impl Versus {
    pub fn new(
        lobby: &Lobby,
        id: GameId,
        name: Option<Name>,
        opponent: &Opponent,
        terms: Terms,
    ) -> Result<Versus, Unavailable> {
        Ok(match opponent {
            Opponent::Room(room) => Versus::Room(Room { name: room.clone(), terms }, id, name),
            Opponent::Bot(level) => {
                let bot = Entrant::bot(*level, format!("Bot ({level})").parse().ok(), lobby.runner.bot_permit()?);
                let (player, seating) = Entrant::player(id, name);
                Versus::Bot(vec![player, bot], terms, seating)
            }
        })
    }

    /// Finds the opponents and counts down. `None` if the player goes first, or has been told that there is no game.
    pub async fn meet(self, lobby: &Arc<Lobby>, player: &mut impl Player) -> Result<Option<Box<Start>>, Unavailable> {
        let player = &mut NotingPlayer { player, ignored: IgnoredWords::default() };
        let link = match self {
            Versus::Room(room, id, name) => lobby.rooms.meet(&lobby.runner, &room, id, name, player).await?,
            Versus::Bot(entrants, terms, seating) => {
                lobby.runner.start_round(entrants, terms, None);
                lobby.runner.take_seat(seating, player).await.ok()
            }
            Versus::Party(member) => member.meet(&lobby.runner, player).await?,
            Versus::Booked(seating) => meet_as_booked(lobby, seating, player).await?,
        };
        let Some(mut start) = link.map(Start::in_match) else { return Ok(None) };
        if let Some(recorder) = &mut start.witnesses.recorder {
            recorder.ignored = std::mem::take(&mut player.ignored);
        }
        Ok(Some(start))
    }
}

async fn meet_as_booked(
    lobby: &Lobby,
    seating: Seating,
    player: &mut impl Player,
) -> Result<Option<Link>, Unavailable> {
    player.send(&ToPlayer::Waiting(true));
    match lobby.runner.take_seat(seating, player).await {
        Ok(link) => return Ok(Some(link)),
        Err(NoRound::Draining) => return Err(Unavailable::Draining),
        Err(NoRound::PlayerLeft) => {}
        Err(NoRound::CalledOff | NoRound::Dismissed) => {
            player.send(&ToPlayer::Update(&Update { event: Some(Event::OpponentLeft), ..Update::default() }));
        }
    }
    Ok(None)
}

/// Notes a player's words that are no keys, for the recorder of a match that has yet to start.
struct NotingPlayer<'a, P> {
    player: &'a mut P,
    ignored: IgnoredWords,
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
