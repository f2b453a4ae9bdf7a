//! What the expert values. The numbers are in `weights.json`, which `make tune` rewrites.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// How many lines of play the beam keeps at each piece. That fixes the budget of nodes.
    pub beam_width: usize,
    pub weights: Weights,
}

impl Tuning {
    pub fn built_in() -> Arc<Tuning> {
        // The tests play with it, so a file that does not parse fails them.
        static TUNING: LazyLock<Arc<Tuning>> =
            LazyLock::new(|| Arc::new(serde_json::from_str(include_str!("weights.json")).unwrap_or_default()));
        TUNING.clone()
    }
}

/// Each is added once for every unit of what it names.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    // For each lock of a line of play.
    /// One to four rows without a spin.
    pub clears: [i32; 4],
    pub mini_clear: i32,
    /// One to three rows.
    pub spin_clears: [i32; 3],
    /// A row sent or cancelled.
    pub attack: i32,
    pub combo: i32,
    pub wasted_t: i32,
    /// A sixteenth of the square of the stack's height past 8, since rows may arrive at any time.
    pub risk: i32,

    // For the position at its end.
    pub back_to_back: i32,
    pub held_t: i32,
    pub held_i: i32,
    /// The stack's height, and its part past 10 and past 15.
    pub height: [i32; 3],
    /// A row that waits, or has risen with its hole unknown.
    pub garbage: i32,
    /// A row that has a covered cell.
    pub rows_with_holes: i32,
    pub holes: i32,
    /// A column whose highest hole is open to one side.
    pub overhangs: i32,
    /// A cell above a column's highest hole, up to six.
    pub cover: i32,
    /// Between neighbouring columns, leaving out the well: a difference of 1, 2, 3 and 4, and each further row.
    pub steps: [i32; 5],
    /// A row that an I in the lowest column would clear.
    pub well_rows: i32,
    /// By the well's distance from the nearer wall.
    pub well_column: [i32; 5],
    /// A T-slot that lacks only its roof, by the rows that it would clear.
    pub notch: [i32; 3],
    /// A T-slot, by the rows that it would clear.
    pub slot: [i32; 3],
    pub slot_with_held_t: i32,
}
