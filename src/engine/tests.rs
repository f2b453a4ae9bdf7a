//! The same setup and inputs give the same game, whenever the engine is woken and wherever it is rolled back to.

use proptest::prelude::*;

use super::*;
use crate::rules::tests::properties::any_board;
use crate::rules::tests::{board, moves, seeded};

pub fn any_setup() -> impl Strategy<Value = Setup> {
    let goal = prop_oneof![
        Just(Goal::Endless),
        (1..4u32).prop_map(Goal::Rows),
        (1..30u32).prop_map(Goal::Cheese),
        (1..20u32).prop_map(Goal::Seconds),
        prop_oneof![Just(250), 100..3000u32].prop_map(Goal::Rise),
    ];
    let mode = prop_oneof![3 => (goal, Just(MatchTerms::Plain)), 1 => Just((Goal::Endless, MatchTerms::League))];
    let srs = ((1..=20u8, 0..8u8).prop_map(|(level, code)| Rules::Srs { level, hold: Shape::from_code(code) }), mode);
    let list = "[OITLJSZ]{1,9}".prop_map(|list| Pieces::List(list.parse().unwrap()));
    let pieces = prop_oneof![any::<u64>().prop_map(Pieces::Seed), list];
    (
        prop_oneof![1 => Just((Rules::Classic, (Goal::Endless, MatchTerms::Plain))), 3 => srs],
        pieces,
        any_board(),
        prop::bool::weighted(0.9),
    )
        .prop_map(|((rules, (goal, terms)), pieces, board, gravity)| Setup {
            rules,
            goal,
            terms,
            pieces,
            board,
            gravity,
        })
}

pub fn any_move() -> impl Strategy<Value = Key> {
    prop::sample::select(moves("left*4 right*4 cw*2 ccw*2 flip down*3 drop hold").map(Key::Move).collect::<Vec<_>>())
}

/// In order of time. Many share a millisecond with each other, or with a classic tick.
pub fn any_inputs() -> impl Strategy<Value = Vec<(Millis, Input)>> {
    let rows = (1..4usize).prop_map(|count| Input::Rows(vec![board(&["XXXX..XXXX"]).row(19); count]));
    let input = prop_oneof![
        60 => any_move().prop_map(Input::Key),
        10 => any_move().prop_filter_map("a move", Key::repeated).prop_map(Input::Key),
        2 => rows,
        1 => Just(Input::Key(Key::Pause)),
        8 => Just(Input::Key(Key::Resume)),
    ];
    let gap = prop_oneof![Just(0), Just(250), 0..700u64];
    prop::collection::vec((gap, input), 0..150).prop_map(|mut inputs| {
        let mut now = 0;
        for (time, _) in &mut inputs {
            now += *time;
            *time = now;
        }
        inputs
    })
}

/// A game, and each change so far with its time, the state after it, and the attack.
#[derive(Clone, Debug, PartialEq)]
struct Run {
    engine: Engine,
    changes: Vec<(Millis, Change, View, Vec<Row>)>,
}

impl Run {
    fn new(setup: &Setup) -> Run {
        Run { engine: Engine::new(setup), changes: Vec::new() }
    }

    fn note(&mut self, change: Change) {
        self.changes.push((self.engine.now(), change, self.engine.view(), self.engine.attack().to_vec()));
    }

    fn wake(&mut self, time: Millis) {
        while let Some(change) = self.engine.advance(time) {
            self.note(change);
        }
    }

    fn play(&mut self, inputs: &[(Millis, Input)]) {
        for (time, input) in inputs {
            self.wake(*time);
            if let Ok(change) = self.engine.apply(*time, input) {
                self.note(change);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_coming_pieces_are_those_that_are_then_dealt(setup in any_setup(), keys in 0..4usize) {
        let mut engine = Engine::new(&setup);
        for key in [Move::Hold, Move::Drop, Move::Hold].into_iter().take(keys) {
            let _ = engine.apply(0, &Input::Key(Key::Move(key)));
        }
        for shape in engine.coming() {
            if engine.apply(0, &Input::Key(Key::Move(Move::Drop))).is_err() || engine.locks() > 20 {
                break;
            }
            prop_assert_eq!(engine.view().live.piece.shape, shape);
        }
    }

    #[test]
    fn any_schedule_of_wake_ups_gives_the_same_game(
        setup in any_setup(),
        inputs in any_inputs(),
        gaps in prop::collection::vec(1..1500u64, 1..8),
    ) {
        let (mut woken, mut unwoken, mut silent) = (Run::new(&setup), Run::new(&setup), Engine::new(&setup));
        let mut wake_ups = gaps.iter().cycle().scan(0, |time, gap| { *time += gap; Some(*time) }).peekable();
        for input in inputs.chunks(1) {
            while let Some(time) = wake_ups.next_if(|&time| time <= input[0].0) {
                woken.wake(time);
            }
            woken.play(input);
            let _ = silent.apply(input[0].0, &input[0].1);
        }
        unwoken.play(&inputs);
        wake_ups.take_while(|&time| time < 140_000).for_each(|time| woken.wake(time));
        woken.wake(140_000);
        unwoken.wake(140_000);
        silent.skip_to(140_000);
        prop_assert_eq!(&woken, &unwoken);
        prop_assert_eq!((silent.view(), silent.now()), (woken.engine.view(), woken.engine.now()));
        prop_assert!(woken.changes.is_sorted_by_key(|change| change.0));
    }

    #[test]
    fn a_rollback_to_any_snapshot_gives_the_same_game(
        setup in any_setup(),
        inputs in any_inputs(),
        discarded in any_inputs(),
        stride in 1..40usize,
    ) {
        let (mut straight, mut rolled_back) = (Run::new(&setup), Run::new(&setup));
        straight.play(&inputs);
        for some in inputs.chunks(stride) {
            let engine = Engine::from_snapshot(&rolled_back.engine.to_snapshot().unwrap()).unwrap();
            let snapshot = Run { engine, changes: rolled_back.changes.clone() };
            rolled_back.play(&discarded);
            rolled_back = snapshot;
            rolled_back.play(some);
        }
        prop_assert_eq!(straight, rolled_back);
    }
}

fn start(ruleset: Ruleset, tiles: &str) -> Engine {
    Engine::new(&Setup::new(ruleset, Pieces::List(tiles.parse().unwrap())))
}

fn key(name: &str) -> Input {
    Input::Key(Key::Move(moves(name).next().unwrap()))
}

#[test]
fn a_tick_comes_before_a_key_of_the_same_millisecond() {
    // The I lands at 8,000 ms, and the tick at 8,500 locks it.
    for (time, locked_at_x) in [(8499, 3), (8500, 4)] {
        let mut engine = start(Ruleset::Classic, "I");
        engine.apply(time, &key("left")).unwrap();
        engine.skip_to(8500);
        assert_eq!(engine.view().board.row(19).cell(locked_at_x), 2);
    }
}

#[test]
fn a_late_wake_up_does_not_move_the_lock() {
    let mut engine = start(Ruleset::Srs, "O");
    engine.skip_to(19_400);
    assert_eq!((engine.view().live.drop, engine.due()), (0, Some(19_500)));
}

#[test]
fn a_time_in_the_past_counts_as_now_and_a_huge_one_ends_the_game_at_its_own_time() {
    let mut engine = start(Ruleset::Classic, "I");
    engine.skip_to(700);
    engine.apply(100, &key("left")).unwrap();
    assert_eq!(engine.now(), 700);
    engine.apply(700, &key("right")).unwrap();
    assert_eq!(engine.apply(Millis::MAX, &key("left")), Err(Ignored::Over));
    assert_eq!(engine.now(), 500 * (17 + 13 + 9 + 5 + 1));
}
