//! Games that a tournament has arranged. The booking fixes the terms, whatever its player then asks for.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::{Admission, Lobby, NoRound};
use crate::game::Player;
use crate::game::results::Figures;
use crate::protocol::{Event, FromPlayer, ToPlayer, Token};

#[derive(Default)]
pub struct Bookings(Mutex<HashMap<Token, Booking>>);

pub struct Booking {
    pub admission: Admission,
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
    pub async fn play_booked(&self, booking: Booking, extras: bool, player: &mut impl Player) {
        let Booking { admission, pieces, stop, arrived, ended } = booking;
        let _ = arrived.send(());
        let mut player = Stoppable { player, stop, pieces, boards: 0 };
        let outcome = match admission.start(self, &mut player).await {
            Ok(start) => {
                let mut game = start.into_game(extras);
                self.runner.run(&mut game, &mut player, true).await;
                let recorder = game.witnesses.recorder.as_ref();
                Outcome { event: recorder.map_or(Event::Left, |it| it.event), figures: recorder.map(|it| it.figures()) }
            }
            Err(NoRound::Dismissed) => Outcome { event: Event::OpponentLeft, figures: None },
            Err(_) => Outcome { event: Event::Left, figures: None },
        };
        let _ = ended.send(outcome);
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

    fn parting(&self) -> Event {
        if self.stop.is_cancelled() { Event::Aborted } else { self.player.parting() }
    }
}
