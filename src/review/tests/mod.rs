//! Review tests, with boards and placements drawn as text.

mod causes;
mod games;
mod openers;
mod placements;

use super::*;
use crate::bots::{Bot, Landing, Level, Position, Steering};
use crate::engine::{Engine, Input, Key, Setup};
use crate::protocol::{json, replay};
use crate::rules::tests::moves;
use crate::rules::{HEIGHT, Millis, Move, Row};

/// A game that is being written.
struct Script {
    setup: String,
    engine: Engine,
    inputs: Vec<(Millis, Input)>,
}

impl Script {
    fn new(setup: &str) -> Script {
        let engine = Engine::new(&setup.parse::<Setup>().unwrap());
        Script { setup: setup.into(), engine, inputs: Vec::new() }
    }

    fn input(&mut self, input: Input) {
        let _ = self.engine.apply(self.engine.now(), &input);
        self.inputs.push((self.engine.now(), input));
    }

    fn wait(&mut self, ms: Millis) {
        self.engine.skip_to(self.engine.now() + ms);
    }

    fn press(&mut self, keys: &str) {
        moves(keys).for_each(|key| self.input(Input::Key(Key::Move(key))));
    }

    /// Each has its hole in another column.
    fn receive(&mut self, rows: usize) {
        let first = self.inputs.len();
        let row = |index: usize| Row::from_bits(Row::SOLID.bits() & !(7 << (3 * ((first + 3 * index) % 10)))).unwrap();
        self.input(Input::Rows((0..rows).map(row).collect()));
    }

    fn position(&self) -> Position {
        Position::of(&self.engine.view(), self.engine.streaks(), self.engine.incoming())
    }

    fn place(&mut self, landing: Landing) {
        let mut steering = Steering::new(self.position());
        steering.follow(Some(self.position().plan(landing).unwrap()));
        steering.keys().collect::<Vec<Move>>().into_iter().for_each(|key| self.input(Input::Key(Key::Move(key))));
    }

    /// Half a second for each piece.
    fn play(&mut self, level: Level, pieces: usize) {
        let mut bot = Bot::new(level, 1);
        for _ in 0..pieces {
            if self.engine.ending().is_none() {
                self.place(bot.choose(&self.position()).unwrap().landing());
                self.wait(500);
            }
        }
    }

    fn drop_until_lost(&mut self) {
        while self.engine.ending().is_none() {
            self.press("drop");
            self.wait(400);
        }
    }

    fn game(&self) -> RecordedGame {
        let (setup, inputs, ms) = (json(&self.setup), json(&self.inputs), self.engine.now());
        let file = format!(r#"{{"version":1,"games":[{{"setup":{setup},"inputs":{inputs},"result":{{"ms":{ms}}}}}]}}"#);
        replay::read(&file).unwrap().remove(0)
    }

    fn review(&self) -> (Vec<Verdict>, Summary) {
        let game = self.game();
        let mut review = Review::start(&game);
        (std::iter::from_fn(|| review.next(&game)).map(|(verdict, _)| verdict).collect(), review.summary(&game))
    }
}

/// The cells that hold `mark`, in rows that rest on the floor.
fn cells_of(rows: &[&str], mark: char) -> Vec<(i8, i8)> {
    let cells = (HEIGHT - rows.len() as i8..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, cell)| (x, y, cell)));
    cells.filter(|&(.., cell)| cell == mark).map(|(x, y, _)| (x, y)).collect()
}

/// With the best spin that keys can give it.
fn landing_on(position: &Position, cells: &[(i8, i8)]) -> Option<Landing> {
    position.landings().into_iter().rfind(|landing| landing.piece.cells() == cells)
}
