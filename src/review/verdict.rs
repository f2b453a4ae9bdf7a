//! What the review says of one piece.

use serde::Serialize;

use super::judge::Judgement;
use crate::rules::Millis;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// Counts locks from 1.
    pub piece: u64,
    /// Of the lock.
    pub t: Millis,
    #[serde(flatten)]
    pub judgement: Judgement,
}
