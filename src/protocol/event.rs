//! How a game ended.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::rules::Ending;

/// Its names are on the wire, in replay files and in the database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Event {
    #[serde(rename = "gameover")]
    #[strum(serialize = "gameover")]
    GameOver,
    /// The game reached its goal.
    Finished,
    Win,
    OpponentLeft,
    /// The link to another server was lost, or a party has sent the player away.
    Aborted,
    /// The player has gone. Watchers get this, and a timed player who was away for too long.
    Left,
}

impl From<Ending> for Event {
    fn from(ending: Ending) -> Event {
        match ending {
            Ending::ToppedOut => Event::GameOver,
            Ending::Finished => Event::Finished,
        }
    }
}
