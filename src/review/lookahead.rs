//! The expert's search, started from chosen landings.

use super::sight::{Aim, Sight, entry};
use super::values::{Digging, Stacking};
use crate::bots::expert::BEAM_WIDTH;
use crate::bots::expert::beam::{Beam, Line, Values};
use crate::bots::expert::network::Network;
use crate::bots::{Landing, Position};
use crate::rules::{Piece, Row, Ruleset, Shape};

/// The best line that starts with one of `landings` and takes all the previews. `None` if they are all far too high.
pub fn best_line(sight: &Sight, landings: &[Landing]) -> Option<Line> {
    match sight.aim {
        Aim::Attack => search(&*Network::built_in(), sight, landings),
        Aim::Rows => search(&Stacking, sight, landings),
        Aim::Dig => search(&Digging, sight, landings),
    }
}

fn search(values: &impl Values, sight: &Sight, landings: &[Landing]) -> Option<Line> {
    let (state, pieces) = sight.start();
    let mut beam = Beam::new(values, BEAM_WIDTH, &pieces, 0);
    beam.offer_all(&Line::at(state), landings);
    let mut lines = beam.lines;
    for taken in 1..pieces.len() {
        let mut beam = Beam::new(values, BEAM_WIDTH, &pieces, taken);
        let longer = if sight.is_classic() {
            for line in &lines {
                beam.offer_all(line, &classic_landings(sight, line.landings[0].on_board().piece, pieces[taken]));
            }
            beam.lines
        } else {
            beam.extend(&lines)
        };
        if longer.is_empty() {
            return lines.into_iter().next().map(Line::topped_out);
        }
        lines = longer;
    }
    lines.into_iter().next()
}

/// How many of a line's pieces it takes to reach the game's goal, if they do.
pub fn pieces_to_finish(sight: &Sight, line: &Line) -> Option<usize> {
    let (mut state, pieces) = sight.start();
    for (count, (&landing, next)) in (1..).zip(line.landings.iter().zip(pieces)) {
        state.lock(landing, next)?;
        if state.is_finished() {
            return Some(count);
        }
    }
    None
}

/// Where `next` can go after `first`. The beam's own landings would take the modern kicks for granted.
fn classic_landings(Sight { position, .. }: &Sight, first: Piece, next: Shape) -> Vec<Landing> {
    let (board, _) = position.board.after(first);
    let live = entry(Ruleset::Classic, next, &board);
    let mut risen = board;
    let overflows = risen.raise(&vec![Row::SOLID; position.incoming.min(21)]) || !risen.above().is_empty();
    if overflows || !risen.fits(live.piece()) {
        return Vec::new();
    }
    Position { board, live, ..position.clone() }.landings()
}
