//! The verdict on one placement: the expert's search from the best, and again from that placement alone.

use serde::{Serialize, Serializer};

use super::fault::{Fault, Reason};
use super::grade::{Grade, Loss};
use super::lookahead::{best_line, pieces_to_finish};
use super::outcome::Outcome;
use super::scale::{self, Chances};
use super::sight::Sight;
use crate::bots::Landing;
use crate::rules::Piece;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Judgement {
    pub loss: Loss,
    pub grade: Grade,
    pub reason: Option<Reason>,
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

/// The expert's line of play, up to the end of the previews or of the game.
pub fn advise(sight: &Sight) -> Vec<Landing> {
    let Some(line) = best_line(sight, &sight.landings()) else { return Vec::new() };
    let pieces = pieces_to_finish(sight, &line).unwrap_or(line.landings.len());
    line.landings[..pieces].iter().map(|landing| landing.on_board()).collect()
}

pub fn judge(sight: &Sight, played: Landing) -> Judgement {
    let as_best = |hope| Judgement {
        loss: Loss(0),
        grade: Grade::Best,
        reason: None,
        played: played.piece,
        best: played.piece,
        best_holds: sight.needs_hold(played.piece.shape),
        hope,
    };
    let Some(best_play) = best_line(sight, &sight.landings()) else { return as_best(0) };
    let (best, chances) = (best_play.landings[0].on_board(), Chances::of(&best_play));
    let own_play = if best == played { None } else { best_line(sight, &[played]) };
    let Some(own_play) = own_play else { return as_best(chances.hope) };
    let gap = scale::gap(sight, &own_play, &best_play);
    if gap <= 0 {
        return as_best(chances.hope);
    }

    let (outcome, best_outcome) = (Outcome::of(sight, &own_play), Outcome::of(sight, &best_play));
    let fault = Fault::find(sight, &outcome, &best_outcome);
    let loss = chances.loss(gap, scale::tolerance(sight, fault, &outcome, &best_outcome), fault);
    let is_one_off =
        [-1, 1].into_iter().any(|side| Piece { y: best.piece.y, ..played.piece.shifted(side, 0) } == best.piece);
    Judgement {
        loss,
        grade: loss.grade(),
        reason: fault.filter(|_| loss >= Loss::INACCURACY).map(|fault| Reason { fault, is_one_off }),
        best: best.piece,
        best_holds: sight.needs_hold(best.piece.shape),
        ..as_best(chances.hope)
    }
}
