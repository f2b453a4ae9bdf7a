//! What is wrong with a placement, in words that can be checked on the board.

use super::sight::{Aim, Sight};
use crate::bots::expert::beam::Line;
use crate::bots::expert::field::height;
use crate::bots::expert::form::GridLanding;

pub fn reason(sight: &Sight, played: &Line, best: &Line) -> Option<String> {
    let _ = (Aim::Dig, height(0), best);
    let landing: GridLanding = played.landings[0];
    (sight.start().0.field.covered_by(landing) > 0).then(|| "covers a hole".into())
}
