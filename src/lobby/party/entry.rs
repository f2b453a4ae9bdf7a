//! A game socket's place in a party, from its admission to the end of its countdown.

use tracing::debug;

use super::{Party, Reply, Visit, Visitor, Who};
use crate::game::{Link, Player};
use crate::lobby::{Lobby, NoRound, Unavailable, ignore_keys};
use crate::protocol::party::Denial;
use crate::protocol::{Event, GameId, Name, ToPlayer, Update};

pub struct Entry {
    visit: Visit,
    who: Who,
    game: GameId,
}

impl Entry {
    pub async fn request(party: &Party, who: Who, game: GameId) -> Result<Entry, Denial> {
        let mut visit = party.visit(Visitor::Player(who, game));
        let name = admission(&mut visit).await?;
        // A script that gave no name keeps the one that it was given.
        let who = if who == Who::Script(None) { Who::Script(Some(name)) } else { who };
        Ok(Entry { visit, who, game })
    }

    /// Whether a request would succeed. It changes nothing.
    pub async fn probe(party: &Party, who: Who) -> Result<(), Denial> {
        admission(&mut party.visit(Visitor::Probe(who))).await.map(drop)
    }

    /// Waits for a round and counts down, again if all the others leave. `None` if the player goes or is sent away.
    pub async fn meet(&mut self, lobby: &Lobby, player: &mut impl Player) -> Result<Option<Link>, Unavailable> {
        player.send(&ToPlayer::Waiting(true));
        loop {
            let reply = tokio::select! {
                biased;
                () = ignore_keys(player) => return Ok(None),
                reply = self.visit.reply() => reply,
                () = lobby.draining.cancelled() => return Err(Unavailable::Draining),
            };
            match reply {
                Reply::Name(_) | Reply::Text(_) => {}
                Reply::Denied(denial) => {
                    debug!("sent away: {denial}");
                    player.send(&ToPlayer::Update(&Update { event: Some(Event::Aborted), ..Update::default() }));
                    return Ok(None);
                }
                Reply::Seated(seating) => match lobby.take_seat(seating, player).await {
                    Ok(link) => return Ok(Some(link)),
                    Err(NoRound::PlayerLeft) => return Ok(None),
                    Err(_) => {
                        self.visit = self.visit.party.visit(Visitor::Player(self.who, self.game));
                        player.send(&ToPlayer::Waiting(true));
                    }
                },
            }
        }
    }
}

async fn admission(visit: &mut Visit) -> Result<Name, Denial> {
    match visit.reply().await {
        Reply::Name(name) => Ok(name),
        Reply::Denied(denial) => Err(denial),
        Reply::Seated(_) | Reply::Text(_) => Err(Denial::Unreachable),
    }
}
