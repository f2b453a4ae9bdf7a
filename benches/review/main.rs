//! How right the review is, on the games in some replay files. Prints JSON, with the counts for each player's name.

mod planted;
mod play_on;

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs};

use serde::Serialize;
use tetris::protocol::replay::{self, RecordedGame};
use tetris::review::{Grade, Review, judge};
use tetris::rules::Dice;

#[derive(Default, Serialize)]
struct Counts {
    games: u32,
    /// The sum over those games.
    accuracy: f64,
    pieces: u32,
    /// With the blunders.
    mistakes: u32,
    /// One careless placement is tried in place of each piece, and is found if it is a mistake or a blunder.
    planted: u32,
    found: u32,
    /// Those from which the expert has played on, and those after which it did better from the best placement.
    blunders: u32,
    confirmed: u32,
}

impl Counts {
    fn add(&mut self, game: &RecordedGame, dice: &mut Dice) {
        let (mut review, turns) = (Review::start(game), play_on::turns(game));
        while let Some((verdict, sight)) = review.next(game) {
            self.pieces += 1;
            self.mistakes += u32::from(verdict.judgement.grade >= Grade::Mistake);
            if let Some(careless) = planted::careless(&sight.position, dice) {
                self.planted += 1;
                self.found += u32::from(judge(&sight, careless).grade >= Grade::Mistake);
            }
            let later = &turns[verdict.piece as usize - 1..];
            if let Some(is_better) =
                (verdict.judgement.grade == Grade::Blunder).then(|| play_on::best_does_better(later)).flatten()
            {
                self.blunders += 1;
                self.confirmed += u32::from(is_better);
            }
        }
        self.games += 1;
        self.accuracy += review.summary(game).accuracy.unwrap_or(0.0);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut counts, mut dice) = (BTreeMap::<String, Counts>::new(), Dice::new(1));
    // Cargo passes `--bench`.
    for path in env::args().skip(1).filter(|word| word != "--bench") {
        for game in replay::read(&fs::read_to_string(path)?)? {
            counts.entry(game.name.clone().unwrap_or_default()).or_default().add(&game, &mut dice);
        }
    }
    println!("{}", serde_json::to_string(&counts)?);
    Ok(())
}
