//! The expert's search, started from chosen landings.

use super::sight::{Sight, entry};
use crate::bots::expert::BEAM_WIDTH;
use crate::bots::expert::beam::{Beam, Line, Values};
use crate::bots::{Landing, Position};
use crate::rules::{Board, Cleared, Piece, Row, Ruleset, Shape};

/// The best line that starts with one of `landings` and takes all the previews. `None` if they are all far too high.
pub fn best_line(values: &impl Values, sight: &Sight, landings: &[Landing]) -> Option<Line> {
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

/// The board that a lock leaves, before any rows rise, and the rows that it clears.
pub fn locked(mut board: Board, piece: Piece) -> (Board, Cleared) {
    let cleared = board.place(piece);
    board.remove(cleared);
    (board, cleared)
}

/// Where `next` can go after `first`. The beam's own landings would take the modern kicks for granted.
fn classic_landings(Sight { position, .. }: &Sight, first: Piece, next: Shape) -> Vec<Landing> {
    let (board, _) = locked(position.board, first);
    let live = entry(Ruleset::Classic, next, &board);
    let mut risen = board;
    let overflows = risen.raise(&vec![Row::SOLID; position.incoming.min(21)]) || !risen.above().is_empty();
    if overflows || !risen.fits(live.piece()) {
        return Vec::new();
    }
    Position { board, live, ..position.clone() }.landings()
}
