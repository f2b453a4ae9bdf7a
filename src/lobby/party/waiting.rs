//! A member's game socket, from its admission to the end of its countdown.

use super::handle::{Connection, Handle};
use crate::contest::party::Credential;
use crate::game::{Link, Player};
use crate::lobby::{Entrant, NoRound, Runner, Seating, Unavailable};
use crate::protocol::party::Denial;
use crate::protocol::{Event, GameId, ToPlayer, Update};

pub struct WaitingMember {
    connection: Connection,
    seating: Seating,
    credential: Credential,
    game: GameId,
}

impl WaitingMember {
    pub async fn enter(party: &Handle, mut credential: Credential, game: GameId) -> Result<WaitingMember, Denial> {
        let (entrant, seating) = Entrant::player(game, None);
        let (connection, name) = party.open_game(credential.clone(), entrant).await?;
        // A script that gave no name keeps the one that it was given.
        if credential == Credential::Name(None) {
            credential = Credential::Name(Some(name));
        }
        Ok(WaitingMember { connection, seating, credential, game })
    }

    /// Waits for a round and counts down, again if all the others leave. `None` if the player goes or is sent away.
    pub async fn meet(mut self, runner: &Runner, player: &mut impl Player) -> Result<Option<Link>, Unavailable> {
        let party = self.connection.party.clone();
        loop {
            player.send(&ToPlayer::Waiting(true));
            match runner.take_seat(self.seating, player).await {
                Ok(link) => return Ok(Some(link)),
                Err(NoRound::PlayerLeft) => return Ok(None),
                Err(NoRound::Draining) => return Err(Unavailable::Draining),
                Err(NoRound::Dismissed) => break,
                Err(NoRound::CalledOff) => match WaitingMember::enter(&party, self.credential, self.game).await {
                    Ok(again) => self = again,
                    Err(_) => break,
                },
            }
        }
        if party.inbox.is_closed() {
            return Err(Unavailable::Draining);
        }
        player.send(&ToPlayer::Update(&Update { event: Some(Event::Aborted), ..Update::default() }));
        Ok(None)
    }
}
