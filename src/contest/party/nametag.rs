//! Names as a party compares them, and what it asks about their owners.

use serde::{Deserialize, Serialize};

use crate::protocol::{Identity, Likeness, Name, PlayerId};

/// Who owns which name on the server.
pub trait Owners: Send + Sync {
    /// What a name counts as without a key.
    fn identify(&self, name: Name) -> Identity;
    /// `None` once the player is deleted.
    fn name_of(&self, player: PlayerId) -> Option<Name>;
    /// It changes whenever the other answers may have.
    fn version(&self) -> i64;
}

/// An identity with its name's likeness, which is slow to work out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Identity", into = "Identity")]
pub struct Nametag {
    pub identity: Identity,
    likeness: Likeness,
}

impl Nametag {
    pub fn name(&self) -> Name {
        self.identity.name
    }

    pub fn resembles(&self, other: &Nametag) -> bool {
        self.likeness.resembles(&other.likeness)
    }
}

impl From<Identity> for Nametag {
    fn from(identity: Identity) -> Nametag {
        Nametag { identity, likeness: identity.name.likeness() }
    }
}

impl From<Name> for Nametag {
    fn from(name: Name) -> Nametag {
        Identity::unowned(name).into()
    }
}

impl From<Nametag> for Identity {
    fn from(tag: Nametag) -> Identity {
        tag.identity
    }
}
