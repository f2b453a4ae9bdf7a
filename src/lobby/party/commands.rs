//! What a page can ask of its party.

use std::time::Duration;

use tokio::time::Instant;

use super::members::Kind;
use super::task::PartyTask;
use super::{Parting, Reply, VisitId};
use crate::contest::referee::Status;
use crate::protocol::party::{Command, Denial, MAX_MEMBERS};
use crate::protocol::query::BOT_LEVELS;
use crate::protocol::{Name, Token, bot_level};

/// How long a script that was removed stays out, since it would otherwise connect again at once.
const REMOVED_FOR: Duration = Duration::from_secs(60);

impl PartyTask {
    pub(super) fn obey(&mut self, visit: VisitId, text: &str) {
        let Some(page) = self.guests.pages.get(&visit) else { return };
        let command = serde_json::from_str(text).map_err(|cause| format!("this is not a command: {cause}"));
        let secret = page.secret;
        if let Err(error) = command.and_then(|command| self.carry_out(command, secret)) {
            self.guests.complain(visit, &error);
        }
    }

    fn carry_out(&mut self, command: Command, secret: Option<Token>) -> Result<(), String> {
        let own = secret.and_then(|secret| self.members.with_secret(secret)).ok_or("only a member can do this");
        match command {
            Command::Name(text) => self.rename(own?, &text)?,
            Command::Leave => {
                self.remove(own?, Denial::Left);
                secret.inspect(|&secret| self.host.leaves(secret));
            }
            _ if secret.is_none() || secret != self.host.secret(&self.members) => {
                return Err("only the host can do this".into());
            }
            Command::SitOut => {
                self.remove(own?, Denial::Left);
                let watching = self.guests.pages.values().filter(|page| page.secret == secret).count();
                secret.inspect(|&secret| self.host.stays_without_playing(secret, watching));
            }
            Command::Settings(changes) => {
                self.settings = self.settings.with(&changes).map_err(|cause| cause.to_string())?
            }
            Command::AddBot(level) => self.add_bot(&level)?,
            Command::Remove(text) => {
                let index = text.parse().ok().and_then(|name| self.members.named(name));
                let index = index.ok_or("no member has this name")?;
                if self.members.0[index].kind == Kind::Script {
                    self.removed.truncate(MAX_MEMBERS);
                    self.removed.insert(0, (self.members.0[index].name.key(), Instant::now()));
                }
                self.remove(index, Denial::Removed);
            }
            Command::Start => self.start_round()?,
        }
        Ok(())
    }

    fn rename(&mut self, index: usize, text: &str) -> Result<(), String> {
        let name = self.members.available_name(text, Some(index))?;
        let member = &mut self.members.0[index];
        self.series.winner = self.series.winner.map(|winner| if winner == member.name { name } else { winner });
        member.rename(name);
        member.waiting.inspect(|&(visit, _)| self.guests.send(visit, Reply::Name(name)));
        Ok(())
    }

    fn add_bot(&mut self, level: &str) -> Result<(), String> {
        let level = bot_level(level).map_err(|cause| format!("bad bot: {cause}; it accepts {BOT_LEVELS}"))?;
        let names = |number| if number == 1 { format!("Bot ({level})") } else { format!("Bot {number} ({level})") };
        let name = self.members.free_name(names, |_| false).ok_or(Denial::Full);
        name.and_then(|name| self.members.add(name, Kind::Bot(level))).map(drop).map_err(|denial| denial.to_string())
    }

    fn remove(&mut self, index: usize, why: Denial) {
        let secret = self.members.0[index].secret();
        let pages = self.guests.pages.iter().filter(|(_, page)| page.has_joined && page.secret == secret);
        let waiting = self.members.0[index].waiting.map(|(visit, _)| visit);
        for visit in pages.map(|(&visit, _)| visit).chain(waiting).collect::<Vec<_>>() {
            self.guests.send_last(visit, Reply::Denied(why));
            self.close(visit, Parting::Lost);
        }
        if let (Some(seat), Some(latest)) = (self.members.0.remove(index).seat, &self.latest) {
            latest.round.put_out(seat, Status::Left);
        }
    }

    pub(super) fn was_removed(&self, name: Name) -> bool {
        let key = name.key();
        self.removed.iter().any(|(removed, at)| *removed == key && at.elapsed() < REMOVED_FOR)
    }
}
