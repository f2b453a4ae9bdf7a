//! How much worse a placement is than the best.

use serde::{Serialize, Serializer};

use super::grade::{Grade, Loss};
use super::lookahead::best_line;
use super::reason::reason;
use super::sight::{Aim, Sight};
use super::values::{Digging, Stacking};
use crate::bots::Landing;
use crate::bots::expert::beam::Line;
use crate::bots::expert::network::Network;
use crate::rules::Piece;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Judgement {
    pub loss: Loss,
    pub grade: Grade,
    pub reason: Option<String>,
    #[serde(serialize_with = "as_cells")]
    pub played: Piece,
    #[serde(serialize_with = "as_cells")]
    pub best: Piece,
    pub best_holds: bool,
    /// The chance that the best placement saves the game, in thousandths.
    #[serde(skip)]
    pub hope: u16,
}

fn as_cells<S: Serializer>(piece: &Piece, to: S) -> Result<S::Ok, S::Error> {
    piece.cells().serialize(to)
}

fn line_from(sight: &Sight, landings: &[Landing]) -> Option<Line> {
    match sight.aim {
        Aim::Attack => best_line(&*Network::built_in(), sight, landings),
        Aim::Rows => best_line(&Stacking, sight, landings),
        Aim::Dig => best_line(&Digging, sight, landings),
    }
}

/// The expert's line of play.
pub fn advise(sight: &Sight) -> Vec<Landing> {
    let line = line_from(sight, &sight.position.landings());
    line.iter().flat_map(|line| &line.landings).map(|landing| landing.on_board()).collect()
}

pub fn judge(sight: &Sight, played: Landing) -> Judgement {
    let best_holds = sight.needs_hold(played.piece.shape);
    let mut judgement = Judgement {
        loss: Loss(0),
        grade: Grade::Best,
        reason: None,
        played: played.piece,
        best: played.piece,
        best_holds,
        hope: 1000,
    };
    let Some(best) = line_from(sight, &sight.position.landings()) else { return judgement };
    let first = best.landings[0].on_board();
    if first == played {
        return judgement;
    }
    let Some(own) = line_from(sight, &[played]) else { return judgement };
    let gap = i64::from(best.score() - own.score());
    if gap <= 0 || best.tops_out() {
        return judgement;
    }
    judgement.loss = Loss((1000 * gap * gap / (gap * gap + 3000 * 3000)) as u16);
    judgement.reason = reason(sight, &own, &best).filter(|_| judgement.loss >= Loss::INACCURACY);
    if judgement.reason.is_none() {
        judgement.loss = judgement.loss.min(Loss(199))
    }
    judgement.grade = judgement.loss.grade();
    judgement.best = first.piece;
    judgement.best_holds = sight.needs_hold(first.piece.shape);
    judgement
}
