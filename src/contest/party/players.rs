//! Keeps a party up to date with the server's players, who are claimed, renamed and deleted outside it.

use super::members::NamedBy;
use super::state::Party;
use crate::protocol::party::{Denial, Names};
use crate::protocol::{Claim, Identity};

impl Party {
    pub(super) fn follow_players(&mut self) {
        let version = self.live.situation.owners.as_ref().map(|owners| owners.version());
        if std::mem::replace(&mut self.live.owners_version, version) == version {
            return;
        }
        for index in (0..self.members.list.len()).rev() {
            let member = &self.members.list[index];
            match self.as_of_now(member.tag.identity) {
                Some(now) => self.members.list[index].tag.identity.claim = now.claim,
                None => drop(self.remove(index, Denial::Left)),
            }
        }
        (0..self.members.list.len()).for_each(|index| self.settle_name(index));

        let listed = std::mem::take(&mut self.series.names);
        self.series.names = listed.into_iter().filter_map(|(id, then)| Some((id, self.as_of_now(then)?))).collect();
        for index in 0..self.bans.removed.len() {
            let member = &self.bans.removed[index].member;
            if let Some(now) = self.as_of_now(member.tag.identity).filter(|_| member.named_by == NamedBy::Member) {
                self.bans.removed[index].member.tag = now.into();
            }
        }
    }

    /// `None` for a player who has been deleted.
    fn as_of_now(&self, then: Identity) -> Option<Identity> {
        match then.claim {
            Claim::Bot(_) => Some(then),
            Claim::Unowned | Claim::Guest => Some(self.identify(then.name)),
            Claim::Player(player) => {
                let now = self.player(player)?;
                let keeps_name = now == then
                    || self.settings.names == Names::Generated
                    || self.bans.given_name(|marks| marks.player == Some(player)).is_some()
                    || self.bans.rules_out(&now.into());
                Some(if keeps_name { then } else { now })
            }
        }
    }
}
