//! What a page can ask of its party.

use serde_json::{Map, Value};

use super::input::{ConnectionId, Effect, Parting};
use super::made_up;
use super::members::{Kind, Member, page_return};
use super::state::Party;
use crate::protocol::party::{Command, Denial, ToPage};
use crate::protocol::query::BOT_LEVELS;
use crate::protocol::{Claim, Identity, bot_level};

impl Party {
    /// An error is for the page to read.
    pub(super) fn obey(&mut self, id: ConnectionId, text: &str) -> Result<(), String> {
        let command = serde_json::from_str(text).map_err(|cause| format!("this is not a command: {cause}"))?;
        let Some(page) = self.live.pages.get(&id) else { return Ok(()) };
        let own = page.member.and_then(|member| self.members.with_id(member)).ok_or("only a member can do this");
        match command {
            Command::Name(text) => self.choose_name(own?, &text)?,
            Command::Leave => self.leave(own?),
            _ if !page.holds(self.host.key(&self.members), &self.members) => {
                return Err("only the host can do this".into());
            }
            Command::SitOut => {
                let (index, Some(key)) = (own?, page.key.clone()) else { return Ok(()) };
                self.leave(index);
                self.host.sit_out(key, self.live.now + page_return(Parting::Lost));
            }
            Command::Settings(changes) => self.change_settings(&changes)?,
            Command::AddBot(level) => self.add_bot(&level)?,
            Command::Remove(name) => self.ban(&name)?,
            Command::ListRemoved => {
                let names = self.bans.removed.iter().rev().map(|removed| removed.member.name()).collect();
                self.live.effects.push(Effect::Tell(id, ToPage::Removed(names)));
            }
            Command::Restore(name) => self.lift_ban(&name)?,
            Command::Rename { member, name } => self.impose_name(&member, &name)?,
            Command::Start => self.start_round()?,
            Command::Stop => self.stop_round()?,
        }
        Ok(())
    }

    fn leave(&mut self, index: usize) {
        if let Some(key) = self.remove(index, Denial::Left).key() {
            // Nobody waits for one who has said goodbye.
            self.host.expect(key, self.live.now);
        }
    }

    fn change_settings(&mut self, changes: &Map<String, Value>) -> Result<(), String> {
        let names = self.settings.names;
        self.settings = self.settings.with(changes).map_err(|cause| cause.to_string())?;
        if self.settings.names != names {
            self.enforce_names();
        }
        Ok(())
    }

    fn add_bot(&mut self, level: &str) -> Result<(), String> {
        let level = bot_level(level).map_err(|cause| format!("bad bot: {cause}; it accepts {BOT_LEVELS}"))?;
        let identity = self.free_name(made_up::of_bots(level)).map(|name| Identity { name, claim: Claim::Bot(level) });
        let added = identity.and_then(|identity| self.members.add(identity, Kind::Bot(level)));
        added.map(drop).map_err(|denial| denial.to_string())
    }

    pub(super) fn remove(&mut self, index: usize, why: Denial) -> Member {
        self.disconnect(index, why);
        let member = self.members.list.remove(index);
        self.live.effects.extend(self.live.seat_of(member.id).map(Effect::PutOut));
        member
    }
}
