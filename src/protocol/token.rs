//! A secret: a timed game's token, or a player's key.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Thirty-two hex digits. It has no `Display`, so that no log line can hold one by accident.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Token(u128);

impl Token {
    #[cfg(feature = "server")]
    pub fn random() -> Token {
        Token(rand::random())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(secret)")
    }
}

impl From<Token> for String {
    fn from(token: Token) -> String {
        format!("{:032x}", token.0)
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Token, &'static str> {
        u128::from_str_radix(&text, 16).ok().filter(|_| text.len() == 32).map(Token).ok_or("a token is 32 hex digits")
    }
}
