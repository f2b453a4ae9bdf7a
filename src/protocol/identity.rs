//! Who plays a game: a name, and what its bearer has shown for it.

use serde::{Deserialize, Serialize};

use super::{Level, Name};

/// It outlasts a rename and a new key, and is never given out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: Name,
    pub claim: Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// Nobody is known to own the name. The store looks again when it writes the result.
    Unowned,
    /// Somebody owns the name or a look-alike, and the key was not given.
    Guest,
    Player(PlayerId),
    Bot(Level),
}

impl Identity {
    pub fn unowned(name: Name) -> Identity {
        Identity { name, claim: Claim::Unowned }
    }

    pub fn player(&self) -> Option<PlayerId> {
        if let Claim::Player(id) = self.claim { Some(id) } else { None }
    }

    pub fn is_guest(&self) -> bool {
        self.claim == Claim::Guest
    }
}
