//! Games without a clock, in which each side places a piece in turn.

use tetris::bots::{Bot, Position, Steering};
use tetris::engine::{Engine, Input, Key, Pieces, Setup};
use tetris::rules::srs::Streaks;
use tetris::rules::{Row, Ruleset};

pub struct Side {
    bot: Bot,
    game: Engine,
    streaks: Streaks,
    /// The rows that its locks have sent or cancelled.
    pub attack: usize,
}

impl Side {
    pub fn new(bot: Bot, seed: u64) -> Side {
        let game = Engine::new(&Setup { gravity: false, ..Setup::new(Ruleset::Srs, Pieces::Seed(seed)) });
        Side { bot, game, streaks: Streaks::default(), attack: 0 }
    }

    /// Takes in rows and places a piece. Returns the rows that it sends, or `None` if it tops out.
    pub fn play(&mut self, arriving: &[Row]) -> Option<Vec<Row>> {
        let _ = self.game.apply(0, &Input::Rows(arriving.to_vec()));
        let mut steering = Steering::new(Position::of(&self.game.view(), self.streaks, self.game.incoming()));
        steering.follow(Some(self.bot.choose(&steering.position)?));
        for key in steering.keys() {
            self.game.apply(0, &Input::Key(Key::Move(key))).ok()?;
        }
        let view = self.game.view();
        let (rows, award) = (view.cleared.count(), view.modern.and_then(|modern| modern.award));
        self.streaks.lock(rows, award.and_then(|award| award.spin), false);
        self.attack += award.map_or(0, |award| award.attack(rows));
        self.game.ending().is_none().then(|| self.game.attack().to_vec())
    }
}

/// What the first of two players gets from the second at each of its turns, over as many matches as that takes.
pub fn attacks_in_self_play(new_bot: impl Fn() -> Bot, mut seed: u64, turns: usize) -> Vec<Vec<Row>> {
    let mut attacks = Vec::new();
    while attacks.len() < turns {
        let [mut first, mut second] = [seed, !seed].map(|seed| Side::new(new_bot(), seed));
        let mut sent = Some(Vec::new());
        while let Some(rows) = sent.filter(|_| attacks.len() < turns) {
            sent = first.play(&rows).and_then(|rows| second.play(&rows));
            attacks.push(rows);
        }
        seed += 1 << 32;
    }
    attacks
}

/// Plays a piece for each entry of `attacks`, starting again after a top-out. Returns its attack and its top-outs.
pub fn withstand(new_bot: impl Fn() -> Bot, seed: u64, attacks: &[Vec<Row>]) -> (usize, usize) {
    let (mut side, mut attack, mut top_outs) = (Side::new(new_bot(), seed), 0, 0);
    for rows in attacks {
        if side.play(rows).is_none() {
            (attack, top_outs) = (attack + side.attack, top_outs + 1);
            side = Side::new(new_bot(), seed + ((top_outs as u64) << 32));
        }
    }
    (attack + side.attack, top_outs)
}
