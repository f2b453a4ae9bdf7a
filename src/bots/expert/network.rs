//! How good a state is to go on from: a neural network with one hidden layer, in integers. Its numbers are in
//! `weights.json`, which `make tune` rewrites.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::beam::Values;
use super::form::GridLanding;
use super::inputs::{Waits, inputs};
use super::state::State;

pub const HIDDEN: usize = 32;
/// What a row of attack is worth, in rewards and ratings.
pub const ROW: i32 = 512;

/// What each input adds to the hidden units, if it is on. Of the units that end up positive, those in the first half
/// add to the rating, and the others take from it.
#[derive(Default, Deserialize)]
pub struct Network(pub Vec<[i16; HIDDEN]>);

impl Network {
    pub fn built_in() -> Arc<Network> {
        // The tests play with it, so a file that does not parse fails them.
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(serde_json::from_str(include_str!("weights.json")).unwrap_or_default()));
        NETWORK.clone()
    }
}

impl Values for Network {
    fn reward(&self, _: &State, _: GridLanding, _: &State, sent: u8) -> i32 {
        ROW * i32::from(sent)
    }

    /// The rows that it expects to send from here on, above the usual, less the cost of the risk of topping out.
    fn rate(&self, state: &State, waits: Waits) -> i32 {
        let mut hidden = [0i16; HIDDEN];
        for &input in &inputs(state, waits) {
            let Some(weights) = self.0.get(usize::from(input)) else { continue };
            // An iterator here would make a debug build too slow to play.
            let mut unit = 0;
            while unit < HIDDEN {
                hidden[unit] = hidden[unit].wrapping_add(weights[unit]);
                unit += 1;
            }
        }
        let hidden = hidden.map(|sum| sum.max(0));
        (0..HIDDEN / 2).map(|unit| i32::from(hidden[unit] - hidden[HIDDEN / 2 + unit])).sum()
    }
}
