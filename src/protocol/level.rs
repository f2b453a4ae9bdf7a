//! The built-in bot's levels.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    #[strum(to_string = "normal", serialize = "medium")]
    Normal,
    Hard,
    Expert,
}

impl Level {
    /// The time that it takes over each piece.
    pub fn period(self) -> Duration {
        Duration::from_millis(match self {
            Level::Easy => 2000,
            Level::Normal => 1000,
            Level::Hard => 500,
            Level::Expert => 333,
        })
    }
}
