//! All that is kept of a player's key.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A key is 128 random bits, so a slow hash would add nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KeyHash(pub [u8; 32]);

impl KeyHash {
    /// Text that cannot be a key has the hash of no player's.
    pub fn of(key: &str) -> KeyHash {
        KeyHash(Sha256::digest(key.trim().to_ascii_lowercase()).into())
    }
}
