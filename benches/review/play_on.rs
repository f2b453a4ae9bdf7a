//! The expert plays on from two placements, with the game's own pieces. Rows arrive at the same pieces as they did.

use tetris::bots::expert::field::Field;
use tetris::bots::{Bot, Landing, Level, Position, Steering};
use tetris::engine::{Engine, Input, Key};
use tetris::protocol::replay::RecordedGame;
use tetris::review::{Aim, Sight, Turns, advise};

/// Three bags.
const PIECES: usize = 21;

pub struct Turn {
    /// As the piece entered.
    engine: Engine,
    arrivals: Vec<Input>,
    sight: Sight,
    played: Landing,
}

pub fn turns(game: &RecordedGame) -> Vec<Turn> {
    let mut turns = Turns::start(game);
    let next = || {
        let (engine, first) = (turns.playback.engine.clone(), turns.playback.count);
        let turn = turns.next(game)?;
        let inputs = game.inputs[first..turns.playback.count].iter().map(|(_, input)| input);
        let arrivals = inputs.filter(|input| matches!(input, Input::Rows(_))).cloned().collect();
        Some(Turn { engine, arrivals, sight: turn.sight, played: turn.played })
    };
    std::iter::from_fn(next).collect()
}

/// At the first of `turns`. `None` where the expert does not play for the game's goal, or has no keys for a placement.
pub fn best_does_better(turns: &[Turn]) -> Option<bool> {
    let Turn { sight, played, .. } = turns.first().filter(|turn| turn.sight.aim == Aim::Attack)?;
    Some(result(turns, *advise(sight).first()?)? > result(turns, *played)?)
}

/// The pieces that it lasts. Then the rows that it sends, cancels or digs, less its own rows that are left with a hole.
fn result(turns: &[Turn], first: Landing) -> Option<(usize, i64)> {
    let mut engine = turns[0].engine.clone();
    let (mut expert, mut attack) = (Bot::new(Level::Expert, 0), 0);
    for piece in 0..PIECES {
        for rows in turns.get(piece).iter().flat_map(|turn| &turn.arrivals) {
            engine.apply(engine.now(), rows).ok()?;
        }
        let position = Position::of(&engine.view(), engine.streaks(), engine.incoming());
        let plan = if piece == 0 { position.plan(first) } else { expert.choose(&position) };
        let mut steering = Steering::new(position);
        steering.follow(Some(plan?));
        for key in steering.keys() {
            engine.apply(engine.now(), &Input::Key(Key::Move(key))).ok()?;
        }
        if engine.ending().is_some() {
            return Some((piece, 0));
        }
        attack += attack_of(&engine);
    }
    let view = engine.view();
    let holed = Field::of(&view.board).holes().iter().fold(0, |rows, holes| rows | holes) >> view.modern?.garbage;
    Some((PIECES, attack + i64::from(engine.tally()?.dug) - i64::from(holed.count_ones())))
}

/// Of the last lock, before any of it cancels waiting rows.
fn attack_of(engine: &Engine) -> i64 {
    let view = engine.view();
    let (rows, award) = (view.cleared.count(), view.modern.and_then(|modern| modern.award));
    award.map_or(0, |award| award.attack(rows) as i64)
}
