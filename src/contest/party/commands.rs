//! What a page can ask of its party.

use super::input::{ConnectionId, Effect, Parting};
use super::members::{Kind, page_return};
use super::state::{Page, Party};
use crate::protocol::bot_level;
use crate::protocol::party::{Command, Denial, MAX_MEMBERS};
use crate::protocol::query::BOT_LEVELS;
use crate::rules::Millis;

/// How long a script that was removed stays out, since it would otherwise connect again at once.
const REMOVED_FOR: Millis = 60_000;

impl Party {
    /// An error is for the page to read.
    pub(super) fn obey(&mut self, id: ConnectionId, text: &str) -> Result<(), String> {
        let command = serde_json::from_str(text).map_err(|cause| format!("this is not a command: {cause}"))?;
        let key = self.live.pages.get(&id).and_then(|page| page.key.clone());
        let own = key.clone().and_then(|key| Some((self.members.with_key(&key)?, key)));
        let own = own.ok_or("only a member can do this");
        match command {
            Command::Name(text) => self.rename(own?.0, &text)?,
            Command::Leave => {
                let (index, key) = own?;
                self.remove(index, Denial::Left);
                // Nobody waits for one who has said goodbye.
                self.host.expect(&key, self.live.now);
            }
            _ if !self.is_host(key.as_ref()) => return Err("only the host can do this".into()),
            Command::SitOut => {
                let (index, key) = own?;
                self.remove(index, Denial::Left);
                self.host.sit_out(key, self.live.now + page_return(Parting::Lost));
            }
            Command::Settings(changes) => {
                self.settings = self.settings.with(&changes).map_err(|cause| cause.to_string())?
            }
            Command::AddBot(level) => self.add_bot(&level)?,
            Command::Remove(text) => {
                let index = text.parse().ok().and_then(|name| self.members.named(name));
                let index = index.ok_or("no member has this name")?;
                if self.members.list[index].kind == Kind::Script {
                    self.live.removed.truncate(MAX_MEMBERS);
                    self.live.removed.insert(0, (self.members.list[index].name.key(), self.live.now + REMOVED_FOR));
                }
                self.remove(index, Denial::Removed);
            }
            Command::Start => self.start_round()?,
        }
        Ok(())
    }

    fn rename(&mut self, index: usize, text: &str) -> Result<(), String> {
        let name = self.members.available_name(text, Some(index))?;
        let member = &mut self.members.list[index];
        member.rename(name);
        self.series.names.entry(member.id).and_modify(|listed| *listed = name);
        Ok(())
    }

    fn add_bot(&mut self, level: &str) -> Result<(), String> {
        let level = bot_level(level).map_err(|cause| format!("bad bot: {cause}; it accepts {BOT_LEVELS}"))?;
        let names = |number| if number == 1 { format!("Bot ({level})") } else { format!("Bot {number} ({level})") };
        let name = self.members.free_name(names, |_| false);
        name.and_then(|name| self.members.add(name, Kind::Bot(level))).map(drop).map_err(|denial| denial.to_string())
    }

    fn remove(&mut self, index: usize, why: Denial) {
        let member = self.members.list.remove(index);
        let is_own = |page: &Page| page.ticket.is_some() && page.key.as_ref() == member.key();
        let pages: Vec<_> = self.live.pages.iter().filter(|(_, page)| is_own(page)).map(|(&id, _)| id).collect();
        for id in pages.into_iter().chain(member.connections.waiting) {
            self.deny(id, why);
        }
        self.live.effects.extend(self.live.seat_of(member.id).map(Effect::PutOut));
    }
}
