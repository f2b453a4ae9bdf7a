//! `make tune`: trains the expert's network, and rewrites its file as it goes.
//!
//! It is fitted value iteration. Each generation plays games with the present network, and then moves the rating of
//! each state towards what a search from that state found.

mod games;
mod learner;

use std::error::Error;
use std::fs;

use clap::Parser;
use games::{Play, Tally};
use learner::Learner;
use tetris::bots::expert::network::Network;
use tetris::rules::Dice;

const LESSONS_IN_A_GENERATION: usize = 20_000;
const LESSONS_IN_A_STEP: usize = 256;
/// How often each lesson is learnt.
const PASSES: usize = 2;
const GENERATIONS_IN_A_REPORT: usize = 50;

#[derive(Parser)]
#[command(name = "make tune ARGS=")]
struct Flags {
    /// Start from random weights, as is needed after a change to the inputs
    #[arg(long)]
    fresh: bool,
    #[arg(long, default_value_t = 150)]
    generations: usize,
    /// The size of the first steps. It falls evenly to zero
    #[arg(long, default_value_t = 0.0007)]
    rate: f32,
    #[command(flatten)]
    play: Play,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "src/bots/expert/weights.json")]
    file: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// With a line for each input.
fn json(Network(inputs): &Network) -> String {
    let inputs: Vec<_> = inputs.iter().map(|weights| format!("{weights:?}")).collect();
    format!("[\n{}\n]\n", inputs.join(",\n")).replace(' ', "")
}

fn summary(Tally { pieces, sent, top_outs }: Tally) -> String {
    let [sent, top_outs] = [sent, 1000 * top_outs].map(|count| count as f64 / pieces as f64);
    format!("{sent:.3} rows a piece and {top_outs:.2} top-outs in 1,000")
}

fn main() -> Result<(), Box<dyn Error>> {
    let Flags { fresh, generations, rate, play, seed, file, .. } = Flags::parse();
    let mut dice = Dice::new(seed);
    let mut learner = if fresh {
        Learner::random(&mut dice)
    } else {
        Learner::of(&serde_json::from_str(&fs::read_to_string(&file)?)?)
            .ok_or("the inputs have changed: give --fresh")?
    };
    let mut tallies = <[Tally; 2]>::default();
    for generation in 1..=generations {
        let (network, mut lessons) = (learner.network(), Vec::new());
        while lessons.len() < LESSONS_IN_A_GENERATION {
            games::play(&network, play, &mut dice, &mut lessons, &mut tallies);
        }
        let rate = rate * (generations + 1 - generation) as f32 / generations as f32;
        for _ in 0..PASSES {
            (1..lessons.len()).for_each(|at| lessons.swap(at, dice.roll(at + 1)));
            lessons.chunks_exact(LESSONS_IN_A_STEP).for_each(|lessons| learner.learn(lessons, rate));
        }
        if generation % GENERATIONS_IN_A_REPORT == 0 || generation == generations {
            fs::write(&file, json(&learner.network()))?;
            let [calm, attacked] = std::mem::take(&mut tallies).map(summary);
            println!("{generation}: calm, {calm}; attacked, {attacked}");
        }
    }
    Ok(())
}
