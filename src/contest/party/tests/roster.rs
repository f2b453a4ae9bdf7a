//! Stands in for the server's players.

use parking_lot::Mutex;

use crate::contest::party::Owners;
use crate::protocol::{Claim, Identity, Name, PlayerId};

/// Every change that there has been. `None` is a deletion.
#[derive(Default)]
pub struct Roster(Mutex<Vec<(PlayerId, Option<Name>)>>);

impl Roster {
    pub fn claim(&self, name: &str) -> PlayerId {
        let player = PlayerId(self.version() + 1);
        self.change(player, Some(name));
        player
    }

    pub fn change(&self, player: PlayerId, name: Option<&str>) {
        self.0.lock().push((player, name.map(|name| name.parse().unwrap())));
    }
}

impl Owners for Roster {
    fn identify(&self, name: Name) -> Identity {
        let mut owned = (1..=self.version()).filter_map(|id| self.name_of(PlayerId(id)));
        Identity { name, claim: if owned.any(|owned| owned.looks_like(name)) { Claim::Guest } else { Claim::Unowned } }
    }

    fn name_of(&self, player: PlayerId) -> Option<Name> {
        self.0.lock().iter().rfind(|(changed, _)| *changed == player)?.1
    }

    fn version(&self) -> i64 {
        self.0.lock().len() as i64
    }
}
