//! A game on the clock of turns: each piece takes the same time played, however long its player thinks.
//!
//! The keys that steer a piece count at the start of its turn, and the one that locks it at the end. Nothing that a
//! player is told depends on how fast the opponent is, so the same keys give the same game.

mod read_ahead;
mod steering;
mod timetable;

use tracing::debug;

use super::{Player, Witnesses};
use crate::engine::{Engine, Input, Setup};
use crate::protocol::{Event, State, ToPlayer, Update};
use crate::rules::{Change, Millis};
pub use read_ahead::ReadAhead;
pub use timetable::{TurnClock, Turns};

pub struct TurnGame {
    engine: Engine,
    turns: Turns,
    extras: bool,
    pub witnesses: Witnesses,
    /// The opponent's game, as the player last saw it.
    other: Option<State>,
    /// The player has lost by thinking for too long.
    pub overran: bool,
    event: Option<Event>,
}

impl TurnGame {
    pub fn new(setup: &Setup, turns: Turns, extras: bool, witnesses: Witnesses) -> TurnGame {
        debug!("setup {setup}");
        TurnGame { engine: Engine::new(setup), turns, extras, witnesses, other: None, overran: false, event: None }
    }

    /// Plays to the end.
    pub async fn run(&mut self, player: &mut ReadAhead<'_, impl Player>) {
        self.show(Change::Started, player);
        for turn in 1.. {
            self.exchange(player).await;
            if self.event.is_some() {
                return;
            }
            let Some(time) = self.turns.end_of(turn) else { break };
            let choice = self.steer(player).await;
            match (choice, self.wait_for_opponent(choice.err(), player).await) {
                (Ok(key), true) => self.play(time, &Input::Key(key), player),
                (Ok(_), false) => {}
                (Err(event), _) => self.end(event, player),
            }
        }
        self.advance(self.turns.limit, player);
        if self.event.is_none() {
            self.end(Event::Aborted, player);
        }
    }

    /// Says whether the opponent, if there is one, has a key to end the turn with. Neither game ends before both have
    /// got this far, so it does not matter which was first.
    async fn wait_for_opponent(&mut self, parting: Option<Event>, player: &mut ReadAhead<'_, impl Player>) -> bool {
        let Some(rendezvous) = &mut self.turns.rendezvous else { return true };
        let own = State { event: parting, ..self.witnesses.state(&self.engine) };
        let mut swap = std::pin::pin!(rendezvous.swap(own));
        loop {
            tokio::select! {
                biased;
                other = player.during(&mut swap) => return other.is_some_and(|other| other.event.is_none()),
                () = self.witnesses.watchers.first_arrives() => self.witnesses.show_to_watchers(&self.engine),
            }
        }
    }

    /// Once both games have ended a turn, takes in the opponent's rows, or the referee's word. No key is read meanwhile,
    /// so the player gets all this in one write with the new piece.
    async fn exchange(&mut self, player: &mut impl Player) {
        let own = State { event: self.event, ..self.witnesses.state(&self.engine) };
        let (Some(rendezvous), Some(link)) = (&mut self.turns.rendezvous, &mut self.witnesses.opponent) else { return };
        let other = rendezvous.swap(own).await;
        let is_other_out = other.is_none_or(|other| other.event.is_some());
        if own.event.is_some() {
            if is_other_out {
                link.round().call_draw();
            }
            return;
        }
        // Clients end their own game on any `event`, so the opponent's is left out.
        if let Some(other) = other.map(|other| State { event: None, ..other })
            && let Some(update) = Update::between(self.other.replace(other).as_ref(), &other)
        {
            player.send(&ToPlayer::Other(&update));
        }
        if is_other_out {
            let event = link.outcome().await;
            self.end(event, player);
        } else if let Some(rows) = link.try_receive() {
            self.play(self.engine.now(), &Input::Rows(rows), player);
        }
    }

    fn play(&mut self, time: Millis, input: &Input, player: &mut impl Player) {
        self.advance(time, player);
        if self.event.is_some() {
            return;
        }
        self.witnesses.record(time, input);
        match self.engine.apply(time, input) {
            Ok(change) => self.show(change, player),
            Err(reason) => debug!("ignored: {reason}"),
        }
        self.advance(time, player);
    }

    fn advance(&mut self, time: Millis, player: &mut impl Player) {
        while let Some(change) = self.engine.advance(time) {
            self.show(change, player);
        }
    }

    fn show(&mut self, change: Change, player: &mut impl Player) {
        let state = self.witnesses.publish(&self.engine);
        self.event = state.event;
        player.send(&ToPlayer::Update(&Update::of(change, &state, self.extras)));
    }

    /// Ends the game for a reason outside its rules.
    fn end(&mut self, event: Event, player: &mut impl Player) {
        let state = self.witnesses.end(event, &self.engine);
        self.event = Some(event);
        if event != Event::Left || self.overran {
            player.send(&ToPlayer::Update(&Update::ending(&state)));
        }
    }
}
