//! A game socket's place in a party, from its admission to the end of its countdown.

use tokio_util::sync::CancellationToken;
use tracing::debug;

use super::{Party, Reply, Visit, Visitor, Who};
use crate::game::{Link, Player};
use crate::lobby::Unavailable;
use crate::lobby::countdown::{Gone, count_down, ignore_keys};
use crate::protocol::party::Denial;
use crate::protocol::{Event, GameId, Name, ToPlayer, Update};

pub struct Entry {
    visit: Visit,
    who: Who,
    game: GameId,
    pub name: Option<Name>,
}

impl Entry {
    pub async fn request(party: &Party, who: Who, game: GameId) -> Result<Entry, Denial> {
        let mut visit = party.visit(Visitor::Player(who, game));
        let name = admission(&mut visit).await?;
        // A script that gave no name keeps the one that it was given.
        let who = if who == Who::Script(None) { Who::Script(Some(name)) } else { who };
        Ok(Entry { visit, who, game, name: Some(name) })
    }

    /// Whether a request would succeed. It changes nothing.
    pub async fn probe(party: &Party, who: Who) -> Result<(), Denial> {
        admission(&mut party.visit(Visitor::Probe(who))).await.map(drop)
    }

    /// Waits for a round and counts down, again if all the others leave. `None` if the player goes or is sent away.
    pub async fn meet(
        &mut self,
        player: &mut impl Player,
        draining: &CancellationToken,
    ) -> Result<Option<Link>, Unavailable> {
        player.send(&ToPlayer::Waiting(true));
        loop {
            let reply = tokio::select! {
                biased;
                () = ignore_keys(player) => return Ok(None),
                reply = self.visit.reply() => reply,
                () = draining.cancelled() => return Err(Unavailable::Draining),
            };
            match reply {
                Reply::Name(name) => self.name = Some(name),
                Reply::Text(_) => {}
                Reply::Denied(denial) => {
                    debug!("sent away: {denial}");
                    player.send(&ToPlayer::Update(&Update { event: Some(Event::Aborted), ..Update::default() }));
                    return Ok(None);
                }
                Reply::Seated(link) => match count_down(&link, player).await {
                    Ok(()) => return Ok(Some(link)),
                    Err(Gone::Player) => return Ok(None),
                    Err(Gone::Opponents) => {
                        drop(link);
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
