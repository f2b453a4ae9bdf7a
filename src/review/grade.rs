//! The scale on which a placement is judged.

use serde::{Serialize, Serializer};

/// The share of the player's chances that a placement gives up, in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loss(pub u16);

impl Loss {
    pub const INACCURACY: Loss = Loss(100);
    pub const MISTAKE: Loss = Loss(200);
    pub const BLUNDER: Loss = Loss(300);

    /// For a placement that is not the best.
    pub fn grade(self) -> Grade {
        match self {
            _ if self >= Loss::BLUNDER => Grade::Blunder,
            _ if self >= Loss::MISTAKE => Grade::Mistake,
            _ if self >= Loss::INACCURACY => Grade::Inaccuracy,
            _ => Grade::Good,
        }
    }

    pub fn share(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl Serialize for Loss {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_f64(self.share())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}
