//! How many rows the built-in bot's best play clears alone, and how long it takes over a piece. Prints JSON.

use std::time::Instant;

use tetris::bots::{Bot, Level, Placement, Position, Steering};
use tetris::engine::{Engine, Input, Key, Pieces, Setup};
use tetris::rules::srs::Streaks;
use tetris::rules::{Change, Millis, Move, Ruleset};

const CLASSIC_ROWS: u32 = 10_000;
/// Enough to pass through every level.
const SRS_ROWS: u32 = 200;
const SRS_GAMES: u64 = 100;
/// From this level on the bot leaves no time between its keys, as in a match.
const HURRY_LEVEL: u8 = 8;

/// Classic play is measured without gravity.
fn start(ruleset: Ruleset, seed: u64) -> Engine {
    Engine::new(&Setup { gravity: ruleset == Ruleset::Srs, ..Setup::new(ruleset, Pieces::Seed(seed)) })
}

/// Lets gravity act if it is due by `now`, and otherwise presses the key that `key` gives, if any.
fn advance(game: &mut Engine, now: Millis, key: impl FnOnce() -> Option<Move>) -> Option<Change> {
    game.advance(now).or_else(|| Some(game.apply(now, &Input::Key(Key::Move(key()?))).expect("a key that works")))
}

/// Plays at a match's pace, on a simulated clock. Returns the rows cleared and the pieces placed.
fn play(ruleset: Ruleset, seed: u64, most_rows: u32) -> (u32, u32) {
    let (mut game, mut bot) = (start(ruleset, seed), Bot::new(Level::Hard, seed));
    let period = Level::Hard.period().as_millis() as u64;
    let (mut pieces, mut ms) = (0, 0);
    while game.ending().is_none() && game.view().lines < most_rows {
        let view = game.view();
        let gap = if view.modern.is_some_and(|modern| modern.level >= HURRY_LEVEL) { 1 } else { period / 12 };
        let drop_at = ms + period;
        ms += 2 * gap;
        let mut steering = Steering::new(Position::of(&view, Streaks::default(), 0));
        loop {
            let mut pause = 0;
            let change = advance(&mut game, ms, || {
                if steering.keys().next().is_none() {
                    steering.follow(bot.choose(&steering.position));
                }
                let key = steering.keys().next().expect("a key for every piece");
                let waits = key == Move::Drop && ms < drop_at;
                pause = match key {
                    Move::Drop => drop_at.saturating_sub(ms),
                    Move::Down => gap.div_ceil(5),
                    _ => gap,
                };
                (!waits).then_some(key)
            });
            ms += pause;
            let view = game.view();
            match change {
                Some(Change::Locked) => break,
                Some(Change::Held) => steering.see_new_piece(Position::of(&view, Streaks::default(), 0)),
                _ => steering.see_move(Placement::of(view.live.piece, view.live.facing)),
            }
        }
        pieces += 1;
    }
    (game.view().lines.min(most_rows), pieces)
}

/// Each game's rows, least first, and the microseconds per piece, the rules' own work included.
fn measure(ruleset: Ruleset, games: u64, most_rows: u32) -> (Vec<u32>, f64) {
    let start = Instant::now();
    let (mut rows, pieces): (Vec<_>, Vec<_>) = (1..=games).map(|seed| play(ruleset, seed, most_rows)).unzip();
    let micros = start.elapsed().as_secs_f64() * 1e6 / f64::from(pieces.iter().sum::<u32>());
    rows.sort_unstable();
    (rows, micros)
}

fn main() {
    let (rows, micros) = measure(Ruleset::Classic, 5, CLASSIC_ROWS);
    let (srs_rows, srs_micros) = measure(Ruleset::Srs, SRS_GAMES, SRS_ROWS);
    let report = serde_json::json!({
        "median_rows": rows[2],
        "least_rows": rows[0],
        "us_per_piece": micros,
        "srs_least_rows": srs_rows[0],
        "srs_us_per_piece": srs_micros,
    });
    println!("{report}");
}
