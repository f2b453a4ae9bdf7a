//! The one way into a round, for rooms, bot matches, parties and tournaments: seat the players, count down, start.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tokio::time::{Instant, sleep_until};
use tracing::{Instrument, debug, debug_span};

use super::Runner;
use super::bot_player::BotPlayer;
use super::start::Start;
use crate::bots::Level;
use crate::contest::referee::{Ruling, Status};
use crate::game::{Link, PartyRound, Player, Round};
use crate::protocol::{FromPlayer, GameId, Name, Terms, ToPlayer, quoted};

/// One who waits for a round. Whoever arranges the round holds it.
pub struct Entrant {
    pub game: GameId,
    pub name: Option<Name>,
    kind: Kind,
}

enum Kind {
    Player(oneshot::Sender<Link>),
    Bot(Level, OwnedSemaphorePermit),
}

/// The player's own end of an [`Entrant`].
pub struct Seating(oneshot::Receiver<Link>);

#[derive(Debug, PartialEq)]
pub enum NoRound {
    PlayerLeft,
    /// All the others left in the countdown.
    CalledOff,
    /// The entrant was dropped.
    Dismissed,
    Draining,
}

impl Entrant {
    pub fn player(game: GameId, name: Option<Name>) -> (Entrant, Seating) {
        let (sender, receiver) = oneshot::channel();
        (Entrant { game, name, kind: Kind::Player(sender) }, Seating(receiver))
    }

    pub fn bot(level: Level, name: Option<Name>, permit: OwnedSemaphorePermit) -> Entrant {
        Entrant { game: GameId::random(), name, kind: Kind::Bot(level, permit) }
    }

    pub fn has_gone(&self) -> bool {
        matches!(&self.kind, Kind::Player(seating) if seating.is_closed())
    }
}

impl Runner {
    /// Seats the entrants in their order. One who has just gone counts as leaving in the countdown.
    pub fn start_round(
        self: &Arc<Runner>,
        entrants: Vec<Entrant>,
        terms: Terms,
        party: Option<PartyRound>,
    ) -> Arc<Round> {
        let players: Vec<_> = entrants.iter().map(|entrant| (entrant.game, entrant.name)).collect();
        let (round, links) = Link::to_new_round(&players, terms, party, self.results.clone());
        for (entrant, link) in entrants.into_iter().zip(links) {
            match entrant.kind {
                Kind::Player(seating) => drop(seating.send(link)),
                Kind::Bot(level, permit) => {
                    let span = debug_span!(parent: None, "bot", bot = %entrant.game);
                    tokio::spawn(self.clone().play_as_bot(link, level, permit).instrument(span));
                }
            }
        }
        round
    }

    /// Waits for the round, and counts down.
    pub async fn take_seat(&self, seating: Seating, player: &mut impl Player) -> Result<Link, NoRound> {
        let link = tokio::select! {
            biased;
            () = ignore_keys(player) => return Err(NoRound::PlayerLeft),
            link = seating.0 => link.map_err(|_| NoRound::Dismissed)?,
            () = self.draining.cancelled() => return Err(NoRound::Draining),
        };
        count_down(&link, player).await.map(|()| link)
    }

    async fn play_as_bot(self: Arc<Runner>, link: Link, level: Level, _permit: OwnedSemaphorePermit) {
        // The name tells apart a party's bots of one level, which would otherwise make the same mistakes.
        let letters = link.seat.name.iter().flat_map(|name| name.as_str().bytes());
        let salt = letters.fold(0u64, |salt, byte| salt.rotate_left(7) ^ u64::from(byte));
        let mut bot = BotPlayer::new(level, link.round().seed ^ salt, link.round().terms.pace, &self.thinking);
        if count_down(&link, &mut bot).await.is_ok() {
            let mut start = Start::in_match(link);
            // The bot keeps the pace by itself. It would press a key again that was held back.
            start.pace = None;
            self.run(&mut start.into_game(true), &mut bot, false).await;
        }
    }
}

async fn count_down(link: &Link, player: &mut impl Player) -> Result<(), NoRound> {
    let start = Instant::now();
    let mut ruling = link.ruling();
    for count in [3, 2, 1] {
        player.send(&ToPlayer::Countdown(count));
        tokio::select! {
            biased;
            () = ignore_keys(player) => return Err(NoRound::PlayerLeft),
            _ = ruling.wait_for(is_called_off) => return Err(NoRound::CalledOff),
            () = sleep_until(start + Duration::from_secs(4 - u64::from(count))) => {}
        }
    }
    Ok(())
}

/// An opponent whose countdown ended a moment sooner may have topped out already, and that match stands.
fn is_called_off(ruling: &Ruling) -> bool {
    matches!(ruling.last_out, Some((Status::Left | Status::Aborted, _))) || ruling.place.is_some()
}

/// Completes when the player has gone.
pub async fn ignore_keys(player: &mut impl Player) {
    while let Some(key) = player.key().await {
        match key {
            FromPlayer::Key(key) => debug!("key {key} ignored: no piece is in play"),
            FromPlayer::Sync => debug!("key sync ignored: no piece is in play"),
            FromPlayer::NoKey(word) => debug!("ignored: {} is not a key", quoted(&word)),
        }
    }
}
