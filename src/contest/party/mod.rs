//! A group that stays together from round to round, as a value: it has no socket, task or clock.

mod commands;
mod connections;
mod host;
mod input;
mod members;
mod rounds;
mod saved;
mod secret;
mod series;
mod state;
#[cfg(test)]
mod tests;
mod views;

use crate::protocol::party::ToPage;
use crate::rules::Millis;
pub use input::{ConnectionId, Credential, Effect, Input, Parting, Seat, Situation, Starter};
pub use saved::LIFETIME;
pub use secret::code_hash;
pub use state::Party;

impl Party {
    pub fn apply(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        self.live.now = now;
        match input {
            Input::Look(situation) => {
                self.live.situation = situation.clone();
                if self.is_in_round() {
                    self.follow_round(&situation.seats);
                }
            }
            Input::OpenPage(id, greeting) => self.open_page(id, greeting).unwrap_or_else(|why| self.deny(id, why)),
            Input::OpenGame(id, credential) => self.open_game(id, &credential).unwrap_or_else(|why| self.deny(id, why)),
            Input::Text(id, text) => {
                if let Err(error) = self.obey(id, &text) {
                    self.live.effects.push(Effect::Tell(id, ToPage::Error(error)));
                }
            }
            Input::Close(id, parting) => self.close(id, parting),
        }
        self.members.update(now);
        for (key, absence) in &mut self.host.claims {
            absence.update(now, self.live.has_page(key));
        }
        self.series.decide(&self.members, self.settings.wins);
        if self.is_time_to_start() {
            let _ = self.start_round();
        }
        self.tell_pages();
        std::mem::take(&mut self.live.effects)
    }
}
