//! `make tune`: improves the expert's weights by self-play, and rewrites their file after each generation.
//!
//! It is an evolution strategy. Each generation plays the present weights against themselves. Pairs of opposite random
//! changes then face the attacks of those matches, and play alone, all on the same pieces. The weights move towards the
//! changes that sent more rows and topped out less.

mod games;

use std::error::Error;
use std::sync::Arc;
use std::thread;

use clap::Parser;
use serde_json::{Value, json};
use tetris::bots::Bot;
use tetris::bots::expert::{Expert, Tuning};
use tetris::rules::Dice;

const PAIRS: usize = 12;
const PIECES: usize = 600;
/// In rows of attack.
const TOP_OUT_COST: f64 = 40.0;

#[derive(Parser)]
#[command(name = "make tune ARGS=")]
struct Flags {
    #[arg(long, default_value_t = 100)]
    generations: u64,
    /// The size of a random change, as a share of half each weight plus 150
    #[arg(long, default_value_t = 0.2)]
    step: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "src/bots/expert/weights.json")]
    file: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        number => vec![number],
    }
}

/// The file, with these weights.
fn with_weights(file: &Value, weights: &[f64]) -> Result<Arc<Tuning>, serde_json::Error> {
    let mut file = file.clone();
    numbers(&mut file["weights"])
        .into_iter()
        .zip(weights)
        .for_each(|(number, weight)| *number = json!(weight.round() as i32));
    serde_json::from_value(file).map(Arc::new)
}

fn expert(tuning: &Arc<Tuning>) -> impl Fn() -> Bot {
    || Bot::Expert(Box::new(Expert::new(tuning.clone())))
}

fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let share = items.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let threads: Vec<_> =
            items.chunks(share).map(|chunk| scope.spawn(|| chunk.iter().map(&work).collect::<Vec<_>>())).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("a game panicked")).collect()
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let Flags { generations, step, seed, file: path, .. } = Flags::parse();
    let mut file: Value = serde_json::from_str(&std::fs::read_to_string(&path)?)?;
    let mut weights: Vec<f64> = numbers(&mut file["weights"]).iter().filter_map(|number| number.as_f64()).collect();
    let mut dice = Dice::new(seed);
    for generation in 1..=generations {
        let seed = dice.roll(1 << 31) as u64;
        let attacks = games::attacks_in_self_play(expert(&with_weights(&file, &weights)?), seed, PIECES);
        let size = |weight: f64| step * (weight.abs() / 2.0 + 150.0);
        let mut change = |&weight: &f64| size(weight) * [-1.0, 1.0][dice.roll(2)];
        let changes: Vec<Vec<f64>> = (0..PAIRS).map(|_| weights.iter().map(&mut change).collect()).collect();
        let changed = |change: &[f64], sign: f64| {
            weights.iter().zip(change).map(|(weight, by)| weight + sign * by).collect::<Vec<_>>()
        };
        let candidates =
            changes.iter().flat_map(|change| [1.0, -1.0].map(|sign| with_weights(&file, &changed(change, sign))));
        let results = on_all_cores(&candidates.collect::<Result<Vec<_>, _>>()?, |tuning| {
            [&vec![Vec::new(); PIECES], &attacks].map(|attacks| games::withstand(expert(tuning), seed + 1, attacks))
        });

        let merit = |games: &[(usize, usize); 2]| {
            games.iter().map(|&(attack, top_outs)| attack as f64 - TOP_OUT_COST * top_outs as f64).sum::<f64>()
        };
        let gains: Vec<f64> = results.chunks(2).map(|pair| merit(&pair[0]) - merit(&pair[1])).collect();
        let spread = (gains.iter().map(|gain| gain * gain).sum::<f64>() / PAIRS as f64).sqrt().max(1.0);
        for (change, gain) in changes.iter().zip(gains) {
            weights.iter_mut().zip(change).for_each(|(weight, by)| *weight += by * gain / spread / PAIRS as f64);
        }
        std::fs::write(&path, serde_json::to_string_pretty(&*with_weights(&file, &weights)?)? + "\n")?;

        let per_piece = |count: usize| count as f64 / (results.len() * PIECES) as f64;
        let [alone, attacked] = [0, 1].map(|game| per_piece(results.iter().map(|games| games[game].0).sum()));
        let top_outs = 1000.0 * per_piece(results.iter().map(|games| games[1].1).sum());
        println!(
            "{generation}: {alone:.3} rows a piece alone, {attacked:.3} under attack, {top_outs:.2} top-outs in 1,000 pieces"
        );
    }
    Ok(())
}
