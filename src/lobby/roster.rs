//! The players' names and their keys' hashes, in memory, so that no game waits for the database to say who plays it.

use std::collections::HashMap;

use parking_lot::RwLock;

use crate::protocol::{Claim, Identity, KeyHash, Likeness, Name, PlayerId};

#[derive(Default)]
pub struct Roster(RwLock<Players>);

#[derive(Default)]
struct Players {
    version: i64,
    by_id: HashMap<PlayerId, Owner>,
    by_key: HashMap<KeyHash, PlayerId>,
    by_likeness: [HashMap<String, PlayerId>; 2],
}

pub struct Owner {
    pub name: Name,
    pub likeness: Likeness,
    pub key_hash: KeyHash,
}

/// A player's latest change.
pub struct Change {
    pub version: i64,
    pub player: PlayerId,
    /// `None` if it was a deletion.
    pub now: Option<Owner>,
}

impl Roster {
    /// That of the latest change.
    pub fn version(&self) -> i64 {
        self.0.read().version
    }

    /// Takes in all changes since [`Roster::version`].
    pub fn apply(&self, changes: Vec<Change>) {
        let Players { version, by_id, by_key, by_likeness } = &mut *self.0.write();
        // All go first, since one may have taken the name that another had.
        for old in changes.iter().filter_map(|change| by_id.remove(&change.player)) {
            by_key.remove(&old.key_hash);
            for (index, form) in by_likeness.iter_mut().zip(&old.likeness.0) {
                index.remove(form);
            }
        }
        for change in changes {
            *version = change.version.max(*version);
            let Some(owner) = change.now else { continue };
            by_key.insert(owner.key_hash, change.player);
            for (index, form) in by_likeness.iter_mut().zip(&owner.likeness.0) {
                index.insert(form.clone(), change.player);
            }
            by_id.insert(change.player, owner);
        }
    }

    pub fn with_key(&self, key_hash: KeyHash) -> Option<Identity> {
        let players = self.0.read();
        let id = *players.by_key.get(&key_hash)?;
        Some(Identity { name: players.by_id.get(&id)?.name, claim: Claim::Player(id) })
    }

    /// Who somebody is who gives this name and no key.
    pub fn identify(&self, name: Name) -> Identity {
        let claim = if self.owner_of(&name.likeness()).is_some() { Claim::Guest } else { Claim::Unowned };
        Identity { name, claim }
    }

    /// A player whose name looks like this.
    pub fn owner_of(&self, likeness: &Likeness) -> Option<PlayerId> {
        self.0.read().by_likeness.iter().zip(&likeness.0).find_map(|(index, form)| index.get(form).copied())
    }

    /// The player of this name, in any letter case.
    pub fn named(&self, name: Name) -> Option<PlayerId> {
        self.owner_of(&name.likeness()).filter(|&id| self.name_of(id).is_some_and(|owned| owned.key() == name.key()))
    }

    pub fn name_of(&self, player: PlayerId) -> Option<Name> {
        self.0.read().by_id.get(&player).map(|owner| owner.name)
    }
}
