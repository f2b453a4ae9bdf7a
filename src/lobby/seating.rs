//! The one way into a round, for rooms, bot matches, parties and tournaments: seat the players, count down, start.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};
use tracing::{Instrument, debug, debug_span};

use super::bot_player::BotPlayer;
use super::start::Start;
use super::{Runner, Unavailable};
use crate::bots::Level;
use crate::contest::referee::{Ruling, Status};
use crate::game::{Link, PartyRound, Player, Round, Scoresheet, Seat};
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{Claim, FromPlayer, GameId, Identity, Name, Terms, ToPlayer, quoted};

/// One who waits for a round. Whoever arranges the round holds it.
pub struct Entrant {
    pub game: GameId,
    pub identity: Option<Identity>,
    seating: oneshot::Sender<Link>,
}

/// The player's own end of an [`Entrant`].
pub type Seating = oneshot::Receiver<Link>;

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
    pub fn player(game: GameId, identity: Option<Identity>) -> (Entrant, Seating) {
        let (seating, receiver) = oneshot::channel();
        (Entrant { game, identity, seating }, receiver)
    }

    /// A built-in bot, which waits in a task of its own. It counts against `--max-bots` from now on.
    pub fn bot(runner: &Arc<Runner>, level: Level, name: Option<Name>) -> Result<Entrant, Unavailable> {
        let (runner, permit) = (runner.clone(), runner.bot_permit()?);
        let identity = name.map(|name| Identity { name, claim: Claim::Bot(level) });
        let (entrant, seating) = Entrant::player(GameId::random(), identity);
        let play = async move {
            if let Ok(link) = seating.await {
                runner.play_as_bot(link, level).await;
            }
            drop(permit);
        };
        tokio::spawn(play.instrument(debug_span!(parent: None, "bot", bot = %entrant.game)));
        Ok(entrant)
    }
}

impl Runner {
    /// Seats the entrants in their order. One who has just gone counts as leaving in the countdown.
    pub fn start_round(&self, entrants: Vec<Entrant>, terms: Terms, party: Option<PartyRound>) -> Arc<Round> {
        let (seats, attacks): (_, Vec<_>) =
            entrants.iter().map(|entrant| Seat::new(entrant.game, entrant.identity)).unzip();
        let round = Arc::new(Round::new(seats, terms, party, self.results.clone()));
        let scoresheet = Scoresheet::new(round.clone());
        for (index, (entrant, rows)) in entrants.into_iter().zip(attacks).enumerate() {
            let _ = entrant.seating.send(Link::new(scoresheet.clone(), index, rows));
        }
        round
    }

    async fn play_as_bot(&self, link: Link, level: Level) {
        // The name tells apart a party's bots of one level, which would otherwise make the same mistakes.
        let letters = link.seat().identity.iter().flat_map(|identity| identity.name.as_str().bytes());
        let salt = letters.fold(0u64, |salt, byte| salt.rotate_left(7) ^ u64::from(byte));
        let mut bot = BotPlayer::new(level, link.round().seed ^ salt, link.round().terms, &self.thinking);
        let mut ignored = IgnoredWords::default();
        if count_down(&link, &mut bot, &mut ignored).await.is_ok() {
            let mut start = Start::in_match(link, ignored);
            // The bot keeps the pace by itself. It would press a key again that was held back.
            start.pace = None;
            self.run(&mut start.into_game(true), &mut bot, false).await;
        }
    }
}

pub async fn count_down(link: &Link, player: &mut impl Player, ignored: &mut IgnoredWords) -> Result<(), NoRound> {
    let start = Instant::now();
    let mut ruling = link.seat().ruling.subscribe();
    // A built-in bot has a rating only at its level's own speed.
    let is_unrated = |rival: &Identity| matches!(rival.claim, Claim::Bot(_)) && link.round().terms.alters_bots();
    // A party may show a player under another name, and the rating would give that away.
    let rival = link.sole_opponent().and_then(|seat| seat.identity.filter(|&own| *seat.shown.lock() == Some(own)));
    player.meet(rival.filter(|rival| !is_unrated(rival)));
    for count in [3, 2, 1] {
        player.send(&ToPlayer::Countdown(count));
        tokio::select! {
            biased;
            () = note_words(player, ignored) => return Err(NoRound::PlayerLeft),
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
    note_words(player, &mut IgnoredWords::default()).await;
}

/// Ignores keys, and notes the words that are none for the replay of a game that has yet to start.
pub async fn note_words(player: &mut impl Player, ignored: &mut IgnoredWords) {
    while let Some(key) = player.key().await {
        match key {
            FromPlayer::Key(key) => debug!("key {key} ignored: no piece is in play"),
            FromPlayer::Sync => debug!("key sync ignored: no piece is in play"),
            FromPlayer::NoKey(word) => {
                debug!("ignored: {} is not a key", quoted(&word));
                ignored.add(&word);
            }
        }
    }
}
