//! A group that stays together from round to round, as a value: it has no socket, task or clock.

mod admission;
mod bans;
mod commands;
mod connections;
mod host;
mod input;
mod made_up;
mod members;
mod moderation;
mod names;
mod nametag;
mod players;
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
pub use nametag::Owners;
pub use saved::LIFETIME;
pub use secret::code_hash;
pub use state::Party;

impl Party {
    pub fn apply(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        self.live.now = now;
        match input {
            Input::Look(situation) => {
                self.live.situation = situation.clone();
                self.follow_players();
                if self.is_in_round() {
                    self.follow_round(&situation.seats);
                }
            }
            Input::OpenPage(id, greeting, player) => {
                self.open_page(id, greeting, player).unwrap_or_else(|why| self.deny(id, why))
            }
            Input::OpenGame(id, credential) => self.open_game(id, &credential).unwrap_or_else(|why| self.deny(id, why)),
            Input::Text(id, text) => {
                if let Err(error) = self.obey(id, &text) {
                    self.live.effects.push(Effect::Tell(id, ToPage::Error(error)));
                }
            }
            Input::Close(id, parting) => self.close(id, parting),
        }
        self.series.follow_names(&self.members);
        self.members.update(now, self.settings.locked);
        for (key, absence) in &mut self.host.claims {
            absence.update(now, self.live.has_page(key, &self.members));
        }
        self.series.decide(&self.members, self.settings.wins);
        if self.is_time_to_start() {
            let _ = self.start_round();
        }
        self.tell_pages();
        std::mem::take(&mut self.live.effects)
    }
}
