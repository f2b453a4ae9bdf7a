//! A player's wait for a match, whether the opponents come from a room, a party, a booking or the built-in bot.

use super::Runner;
use super::party::Connection;
use super::rooms::Occupant;
use super::seating::{NoRound, Seating, count_down, note_words};
use super::start::Start;
use crate::contest::party::Credential;
use crate::game::turns::ReadAhead;
use crate::game::{Link, Player};
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{Event, GameId, ToPlayer, Update};

pub struct Versus {
    /// It is dropped before the seating, so that nobody is paired with a player who has gone.
    pub opponents: Opponents,
    pub seating: Seating,
    /// Whether the player is told to wait.
    pub waits: bool,
}

pub enum Opponents {
    Room(Occupant),
    Party(Connection, Credential, GameId),
    /// The bot, or a booking's. Nobody takes their place.
    Fixed,
}

impl Versus {
    /// Waits for a round and counts down, again if it is called off. One who is `Dismissed` has had an event.
    pub async fn meet(mut self, runner: &Runner, player: &mut impl Player) -> Result<Box<Start>, NoRound> {
        let mut ignored = IgnoredWords::default();
        loop {
            let again = match (self.take_seat(runner, player, &mut ignored).await, &mut self.opponents) {
                (Ok(link), _) => return Ok(Start::in_match(link, ignored)),
                (Err(cause @ (NoRound::PlayerLeft | NoRound::Draining)), _) => return Err(cause),
                (Err(NoRound::CalledOff), Opponents::Room(room)) => room.enter(runner).ok().map(|(seating, _)| seating),
                (Err(NoRound::CalledOff), Opponents::Party(connection, credential, game)) => {
                    connection.open_game(credential, *game).await.ok()
                }
                (Err(_), _) => None,
            };
            let Some(seating) = again else { break };
            self.seating = seating;
            self.waits = true;
        }
        let event = match &self.opponents {
            Opponents::Fixed => Event::OpponentLeft,
            Opponents::Party(connection, ..) if connection.party.is_here() => Event::Aborted,
            Opponents::Party(..) | Opponents::Room(_) => return Err(NoRound::Draining),
        };
        Err(dismiss(player, event))
    }

    /// For a match of turns. It has no countdown, and keeps the keys that come early, since who waits is mere chance.
    pub async fn meet_at_once(self, player: &mut ReadAhead<'_, impl Player>) -> Result<Box<Start>, NoRound> {
        player.send(&ToPlayer::Waiting(true));
        match player.during(self.seating).await {
            Ok(link) => Ok(Start::in_match(link, IgnoredWords::default())),
            Err(_) if player.has_gone => Err(NoRound::PlayerLeft),
            Err(_) => Err(dismiss(player, Event::OpponentLeft)),
        }
    }

    async fn take_seat(
        &mut self,
        runner: &Runner,
        player: &mut impl Player,
        ignored: &mut IgnoredWords,
    ) -> Result<Link, NoRound> {
        if self.waits {
            player.send(&ToPlayer::Waiting(true));
        }
        let link = tokio::select! {
            biased;
            () = note_words(player, ignored) => return Err(NoRound::PlayerLeft),
            link = &mut self.seating => link.map_err(|_| NoRound::Dismissed)?,
            () = runner.draining() => return Err(NoRound::Draining),
        };
        count_down(&link, player, ignored).await.map(|()| link)
    }
}

fn dismiss(player: &mut impl Player, event: Event) -> NoRound {
    player.send(&ToPlayer::Update(&Update { event: Some(event), ..Update::default() }));
    NoRound::Dismissed
}
