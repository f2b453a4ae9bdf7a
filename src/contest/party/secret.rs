//! A party holds no secret, only hashes. A secret hashes to a ticket, and a ticket to a [`Key`].

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::protocol::Token;
use crate::protocol::party::Code;

/// What a party knows a person by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    pub fn of_secret(secret: Token) -> Key {
        Key::of_ticket(&ticket_of(secret))
    }

    pub fn of_ticket(ticket: &str) -> Key {
        Key(hash(ticket))
    }
}

/// It goes into the address of a game socket, where the secret might be logged.
pub fn ticket_of(secret: Token) -> String {
    hash(&String::from(secret))
}

pub fn code_hash(code: Code) -> String {
    hash(&code.to_string())
}

/// The first half of SHA-256, in hex.
fn hash(text: &str) -> String {
    Sha256::digest(text)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
