//! What a landing costs when the aim is to get through the garbage.

use crate::rules::{Board, HEIGHT, Piece, WIDTH};

/// For each cell above the hole of the top garbage row, of the second and so on, in the units of a rating.
const COVER_COSTS: [i32; 4] = [1600, 1000, 600, 300];

/// For all that would then lie over the next few holes. The board's bottom `garbage` rows are the ones to clear.
pub fn cover_cost(board: &Board, garbage: u8, landing: Piece) -> i32 {
    let mut board = *board;
    let cleared = board.place(landing);
    let top = HEIGHT - garbage.min(HEIGHT as u8) as i8;
    let cover = |x| (-HEIGHT..top).filter(|&y| !board.is_free(x, y) && cleared.ys().all(|gone| gone != y)).count();
    let hole = |y| (0..WIDTH).find(|&x| board.is_free(x, y));
    (top..HEIGHT).zip(COVER_COSTS).filter_map(|(y, cost)| Some(cost * cover(hole(y)?) as i32)).sum()
}

#[cfg(test)]
mod tests {
    use crate::bots::{Bot, Level, Position};
    use crate::engine::{Engine, Goal, Input, Key, Pieces, Setup};
    use crate::rules::srs::Streaks;
    use crate::rules::{Ending, Move, Ruleset};

    #[test]
    fn every_level_digs_through_cheese() {
        for level in [Level::Easy, Level::Normal, Level::Hard, Level::Expert] {
            let mut game = Engine::new(&Setup { goal: Goal::Cheese(18), ..Setup::new(Ruleset::Srs, Pieces::Seed(1)) });
            let mut bot = Bot::new(level, 1);
            while game.ending().is_none() && game.locks() < 200 {
                let plan = bot.choose(&Position::of(&game.view(), Streaks::default(), 0)).unwrap();
                for key in plan.hold.then_some(Move::Hold).into_iter().chain(plan.route.keys()) {
                    game.apply(0, &Input::Key(Key::Move(key))).unwrap();
                }
            }
            assert_eq!(game.ending(), Some(Ending::Finished), "{level}");
        }
    }
}
