//! Who runs a party. The founder, who has the secret from its creation, does so whenever present.

use serde::{Deserialize, Serialize};

use super::members::{Absence, Members};
use super::secret::Key;
use crate::rules::Millis;

#[derive(Serialize, Deserialize)]
pub struct Host {
    pub founder: Key,
    /// Those whose secret gives the role, members or not, in the order of their claims: the founder, and a stand-in who
    /// sits out. It is empty until the founder comes, so that a party that a script made does not fall to its first guest.
    pub claims: Vec<(Key, Absence)>,
}

impl Host {
    /// The one who is the host now.
    pub fn key<'a>(&'a self, members: &'a Members) -> Option<&'a Key> {
        if self.claims.is_empty() {
            return Some(&self.founder);
        }
        let claimant = self.claims.iter().find(|(_, absence)| !absence.has_gone).map(|(key, _)| key);
        claimant.or_else(|| members.list.iter().filter(|each| !each.absence.has_gone).find_map(|each| each.key()))
    }

    pub fn page_opened(&mut self, key: &Key) {
        if self.claims.is_empty() && *key == self.founder {
            self.claims.push((key.clone(), Absence::default()));
        }
    }

    pub fn expect(&mut self, key: &Key, until: Millis) {
        if let Some((_, absence)) = self.claims.iter_mut().find(|(claimant, _)| claimant == key) {
            absence.expected_until = until;
        }
    }

    pub fn sit_out(&mut self, key: Key, expected_until: Millis) {
        if key == self.founder {
            self.expect(&key, expected_until);
        } else {
            self.claims.truncate(1);
            self.claims.push((key, Absence { has_gone: false, expected_until }));
        }
    }

    pub fn dismiss_stand_in(&mut self, browsers: &[Key]) {
        self.claims.retain(|(key, _)| *key == self.founder || !browsers.contains(key));
    }
}
