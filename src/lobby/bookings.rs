//! Games that a tournament has arranged. The booking fixes the terms, whatever its player then asks for.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::{Admission, Lobby, NoRound};
use crate::game::results::Figures;
use crate::game::turns::{ReadAhead, Turns};
use crate::game::{Player, Witnesses};
use crate::protocol::{Event, FromPlayer, ToPlayer, Token};

#[derive(Default)]
pub struct Bookings(Mutex<HashMap<Token, Booking>>);

pub struct Booking {
    pub admission: Admission,
    /// `None` is the real clock.
    pub turns: Option<Turns>,
    /// The game is stopped after this many.
    pub pieces: u64,
    /// Ends the game with `aborted`.
    pub stop: CancellationToken,
    pub arrived: oneshot::Sender<()>,
    pub ended: oneshot::Sender<Outcome>,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub event: Event,
    /// `None` if the game never started.
    pub figures: Option<Figures>,
    /// It counts as having left, since it took too long over a turn.
    pub overran: bool,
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

impl Outcome {
    pub fn unplayed(event: Event) -> Outcome {
        Outcome { event, figures: None, overran: false }
    }

    fn of(witnesses: &Witnesses, overran: bool) -> Outcome {
        let recorder = witnesses.recorder.as_ref();
        Outcome {
            event: recorder.map_or(Event::Left, |it| it.event),
            figures: recorder.map(|it| it.figures()),
            overran,
        }
    }
}

impl Lobby {
    pub async fn play_booked(&self, booking: Booking, extras: bool, player: &mut impl Player) {
        let Booking { admission, turns, pieces, stop, arrived, ended } = booking;
        let _ = arrived.send(());
        let mut player = Stoppable { player, stop, pieces, boards: 0 };
        let outcome = match turns {
            Some(turns) => self.play_by_turns(admission, turns, extras, &mut player).await,
            None => self.play_in_real_time(admission, extras, &mut player).await,
        };
        let _ = ended.send(outcome.unwrap_or_else(|cause| {
            Outcome::unplayed(if cause == NoRound::Dismissed { Event::OpponentLeft } else { Event::Left })
        }));
    }

    async fn play_in_real_time(
        &self,
        admission: Admission,
        extras: bool,
        player: &mut impl Player,
    ) -> Result<Outcome, NoRound> {
        let mut game = admission.start(self, player).await?.into_game(extras);
        self.runner.run(&mut game, player, true).await;
        Ok(Outcome::of(&game.witnesses, false))
    }

    async fn play_by_turns(
        &self,
        admission: Admission,
        turns: Turns,
        extras: bool,
        player: &mut impl Player,
    ) -> Result<Outcome, NoRound> {
        let mut player = ReadAhead::new(player);
        let start = match admission {
            Admission::Solo(start) => start,
            Admission::Versus(versus) => versus.meet_at_once(&mut player).await?,
        };
        let mut game = start.into_turn_game(turns, extras);
        let _registration = self.runner.registry.register(game.witnesses.id, &game.witnesses.watchers);
        game.run(&mut player).await;
        Ok(Outcome::of(&game.witnesses, game.overran))
    }
}

/// A player whose game is aborted when it is stopped.
struct Stoppable<'a, P> {
    player: &'a mut P,
    stop: CancellationToken,
    pieces: u64,
    /// One for the start, and one for each lock.
    boards: u64,
}

impl<P: Player> Player for Stoppable<'_, P> {
    fn send(&mut self, message: &ToPlayer) {
        self.player.send(message);
        self.boards +=
            u64::from(matches!(message, ToPlayer::Update(update) if update.board.is_some() && update.next.is_some()));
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

    fn parting(&self) -> Event {
        if self.stop.is_cancelled() { Event::Aborted } else { self.player.parting() }
    }
}
