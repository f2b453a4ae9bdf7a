//! The games that the network learns from.
//!
//! They go in leaps. A leap deals a few pieces, searches them, and plays a whole line. So its states are those at the
//! end of a search, chosen with no sight of the pieces that follow, which are the ones that the expert has to rate.

use tetris::bots::expert::beam::{Beam, Line};
use tetris::bots::expert::field::{Field, ROWS};
use tetris::bots::expert::inputs::{Inputs, Waits, inputs};
use tetris::bots::expert::network::{Network, ROW};
use tetris::bots::expert::state::State;
use tetris::rules::srs::Streaks;
use tetris::rules::{Dice, Shape, Tiles};

/// In rows sent.
const TOP_OUT_COST: f32 = 60.0;
/// Taken off for each piece, to keep ratings near zero.
const USUAL_ROWS: f32 = 0.5;
/// What the future is worth, one piece later.
const DISCOUNT: f32 = 0.96;
/// The rows of an attack, each as likely as the others.
const ATTACKS: [u8; 12] = [1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 6];
const LEAPS_IN_A_GAME: usize = 60;

#[derive(Clone, Copy, clap::Args)]
pub struct Play {
    /// The most pieces in a leap
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(2..=6))]
    depth: u8,
    /// The lines of play that a leap's search keeps
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    width: u8,
    /// Attacks for each 100 pieces, in three games of four. The fourth gets a tenth as many
    #[arg(long, default_value_t = 16)]
    attacks: usize,
}

/// A state, and what a search from it was worth in rows.
pub struct Lesson {
    pub inputs: Inputs,
    pub worth: f32,
}

#[derive(Default)]
pub struct Tally {
    pub pieces: usize,
    pub sent: usize,
    pub top_outs: usize,
}

/// Adds a lesson for each leap and its mirror image, and counts the game in the tally of calm or of attacked games.
pub fn play(network: &Network, how: Play, dice: &mut Dice, lessons: &mut Vec<Lesson>, tallies: &mut [Tally; 2]) {
    let mut tiles = Tiles::bags(dice.roll(1 << 31) as u64);
    let (field, streaks, was_attacked) = (Field::new([0; 10]), Streaks::default(), dice.roll(4) > 0);
    let spare = tiles.draw();
    let mut state =
        State { field, spare, streaks, incoming: 0, league: None, risen: 0, was_attacked, garbage: 0, goal: None };
    let (mut pieces, mut unseen) = (vec![state.spare], Vec::new());
    let tally = &mut tallies[usize::from(was_attacked)];
    for _ in 0..LEAPS_IN_A_GAME {
        let (taken, depth) = (pieces.len(), 2 + dice.roll(usize::from(how.depth) - 1));
        let seen = [state, mirrored(state)].map(|state| inputs(&state, Waits::after(&pieces, taken)));
        reveal_holes(&mut state, &mut unseen);
        for _ in 0..depth {
            pieces.push(tiles.draw());
            if dice.roll(if was_attacked { 100 } else { 1000 }) < how.attacks {
                let (rows, hole) = (ATTACKS[dice.roll(ATTACKS.len())], dice.roll(10));
                unseen.extend(std::iter::repeat_n(hole, rows.into()));
                state.incoming += rows;
            }
        }
        let lines = (taken..taken + depth).fold(vec![Line::at(state)], |lines, taken| {
            Beam::new(network, how.width.into(), &pieces, taken).extend(&lines)
        });
        let best = lines.first().filter(|best| !best.tops_out());
        let worth = best.map_or(-TOP_OUT_COST, |best| {
            let later = DISCOUNT.powi(depth as i32) * (best.rating as f32 / ROW as f32).max(-TOP_OUT_COST);
            (best.reward / ROW) as f32 - USUAL_ROWS * depth as f32 + later
        });
        lessons.extend(seen.map(|inputs| Lesson { inputs, worth }));
        tally.pieces += depth;
        let Some(best) = best else { return tally.top_outs += 1 };
        tally.sent += (best.reward / ROW) as usize;
        // It has to know the states that it turns down, too.
        let other = &lines[dice.roll(lines.len())];
        state = if dice.roll(3) == 0 && !other.tops_out() { other.end } else { best.end };
    }
}

/// Puts the rows that have risen on the field. `unseen` has the hole of each row that has arrived, oldest first.
fn reveal_holes(state: &mut State, unseen: &mut Vec<usize>) {
    let cancelled = unseen.len() - usize::from(state.risen + state.incoming);
    let mut columns = state.field.columns;
    for hole in unseen.drain(..cancelled + usize::from(state.risen)).skip(cancelled) {
        columns = std::array::from_fn(|x| (columns[x] << 1 | u32::from(x != hole)) & ((1 << ROWS) - 1));
    }
    (state.field, state.risen) = (Field::new(columns), 0);
}

fn mirrored(mut state: State) -> State {
    state.field.columns.reverse();
    state.field.heights.reverse();
    state.spare = match state.spare {
        Shape::L => Shape::J,
        Shape::J => Shape::L,
        Shape::S => Shape::Z,
        Shape::Z => Shape::S,
        symmetric => symmetric,
    };
    state
}
