//! How many rows the built-in bot's best play clears, alone and unpaced under classic rules. Prints JSON.

use std::time::Instant;

use tetris::arena::bot::{Bot, Level};
use tetris::rules::{Board, Change, Classic, Tiles};

const CAP: u32 = 10_000;

/// Rows cleared, and pieces placed.
fn play(seed: u64) -> (u32, u32) {
    let (mut game, mut bot) = (Classic::new(Board::default(), Tiles::uniform(seed)), Bot::new(Level::Hard, seed));
    let mut pieces = 0;
    while !game.is_over() && game.view().lines < CAP {
        bot.see_board(game.view().board, None);
        loop {
            bot.see_piece(game.live().piece, None);
            if game.play(bot.next_key().expect("a key for every piece")).expect("a key that works") == Change::Locked {
                break;
            }
        }
        pieces += 1;
    }
    (game.view().lines.min(CAP), pieces)
}

fn main() {
    let start = Instant::now();
    let mut games = [1, 2, 3, 4, 5].map(play);
    let micros = start.elapsed().as_secs_f64() * 1e6 / f64::from(games.iter().map(|game| game.1).sum::<u32>());
    games.sort_unstable();
    println!("{}", serde_json::json!({"median_rows": games[2].0, "least_rows": games[0].0, "us_per_piece": micros}));
}
