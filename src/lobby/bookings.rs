//! Games that a tournament has arranged. The booking fixes the terms, whatever its player then asks for.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::Lobby;
use super::admission::Start;
use super::countdown::{Gone, count_down, ignore_keys};
use crate::contest::ranking::Unranked;
use crate::engine::Setup;
use crate::game::results::Figures;
use crate::game::{Additions, Link, Player, Recorder};
use crate::protocol::{Event, FromPlayer, GameId, Name, ToPlayer, Token, Update};

#[derive(Default)]
pub struct Bookings(Mutex<HashMap<Token, Booking>>);

pub struct Booking {
    pub id: GameId,
    pub name: Name,
    pub game: Booked,
    /// Ends the game with `aborted`.
    pub stop: CancellationToken,
    pub arrived: oneshot::Sender<()>,
    pub ended: oneshot::Sender<Outcome>,
}

pub enum Booked {
    /// It is stopped after this many pieces.
    Solo(Box<Setup>, u64),
    /// The link comes once both have arrived, and never if the opponent does not.
    Match(oneshot::Receiver<Link>),
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub event: Event,
    /// `None` if the game never started.
    pub figures: Option<Figures>,
}

impl Bookings {
    pub fn add(&self, ticket: Token, booking: Booking) {
        self.0.lock().insert(ticket, booking);
    }

    /// A ticket works once.
    pub fn take(&self, ticket: Token) -> Option<Booking> {
        self.0.lock().remove(&ticket)
    }
}

impl Lobby {
    pub async fn play_booked(self: &Arc<Lobby>, booking: Booking, extras: bool, player: &mut impl Player) {
        let Booking { id, name, game, stop, arrived, ended } = booking;
        let _ = arrived.send(());
        let (start, pieces) = match game {
            Booked::Solo(setup, pieces) => (Ok(self.booked_start(id, name, *setup)), pieces),
            Booked::Match(link) => (meet(link, player).await.map(|link| self.match_start(link, Some(name))), u64::MAX),
        };
        let outcome = match start {
            Ok(start) => {
                self.play_until_stopped(start, extras, Stoppable { player, stop, pieces, boards: 0, has_ended: false })
                    .await
            }
            Err(Gone::Player) => Outcome { event: Event::Left, figures: None },
            Err(Gone::Opponents) => Outcome { event: announce(Event::OpponentLeft, player), figures: None },
        };
        let _ = ended.send(outcome);
    }

    fn booked_start(&self, id: GameId, name: Name, setup: Setup) -> Box<Start> {
        let mut recorder = Recorder::new(&self.results, id, Some(name), &setup);
        recorder.contest = Err(Unranked::Arranged);
        let additions = Additions { name: Some(Box::new(name)), recorder: Some(recorder), ..Additions::default() };
        Box::new(Start { id, setup, shared_tiles: None, additions })
    }

    async fn play_until_stopped(
        &self,
        start: Box<Start>,
        extras: bool,
        mut player: Stoppable<'_, impl Player>,
    ) -> Outcome {
        let mut game = start.into_game(extras);
        self.run(&mut game, &mut player, true).await;
        let Some(recorder) = &mut game.additions.recorder else {
            return Outcome { event: Event::Aborted, figures: None };
        };
        if player.stop.is_cancelled() && !player.has_ended {
            recorder.event = announce(Event::Aborted, player.player);
        }
        Outcome { event: recorder.event, figures: Some(recorder.figures()) }
    }
}

async fn meet(link: oneshot::Receiver<Link>, player: &mut impl Player) -> Result<Link, Gone> {
    player.send(&ToPlayer::Waiting(true));
    let link = tokio::select! {
        biased;
        () = ignore_keys(player) => return Err(Gone::Player),
        link = link => link.map_err(|_| Gone::Opponents)?,
    };
    count_down(&link, player).await.map(|()| link)
}

fn announce(event: Event, player: &mut impl Player) -> Event {
    player.send(&ToPlayer::Update(&Update { event: Some(event), ..Update::default() }));
    event
}

/// A player who seems to the game to leave when it is stopped.
struct Stoppable<'a, P> {
    player: &'a mut P,
    stop: CancellationToken,
    pieces: u64,
    /// One for the start, and one for each lock.
    boards: u64,
    /// It has been sent its event.
    has_ended: bool,
}

impl<P: Player> Player for Stoppable<'_, P> {
    fn send(&mut self, message: &ToPlayer) {
        // Stopping a match makes one side leave first, which is no win for the other.
        if self.stop.is_cancelled() && message.event() == Some(Event::OpponentLeft) {
            return;
        }
        self.has_ended |= message.is_last();
        self.player.send(message);
        self.boards += u64::from(matches!(message, ToPlayer::Update(update) if update.board.is_some()));
        if self.boards > self.pieces {
            self.stop.cancel();
        }
    }

    async fn key(&mut self) -> Option<FromPlayer> {
        self.stop.run_until_cancelled(self.player.key()).await?
    }

    fn is_behind(&self) -> bool {
        self.player.is_behind()
    }
}
