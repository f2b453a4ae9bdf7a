use proptest::prelude::*;

use super::*;
use crate::engine::tests::{any_inputs, any_setup};
use crate::rules::tests::seeded;

#[test]
fn a_stronger_bot_is_more_accurate() {
    for rules in ["srs", "classic"] {
        let [easy, hard, expert] = [Level::Easy, Level::Hard, Level::Expert].map(|level| {
            let mut script = Script::new(&format!("rules={rules}&seed=5&gravity=off"));
            script.play(level, 35);
            script.review().1.accuracy.unwrap()
        });
        assert!(easy < hard && hard < expert && expert >= 95.0, "{rules}: {easy} {hard} {expert}");
    }
}

#[test]
fn a_flat_stack_for_four_rows_is_no_mistake() {
    let mut script = Script::new("rules=srs&seed=7&gravity=off");
    script.play(Level::Hard, 30);
    assert!(script.engine.view().lines == 8 && script.engine.tally().unwrap().attack == 9);
    assert!(script.review().0.iter().all(|verdict| verdict.judgement.grade < Grade::Mistake));
}

#[test]
fn dropping_each_piece_where_it_enters_scores_under_60() {
    for setup in ["rules=srs", "rules=srs&goal=40", "rules=srs&cheese=18", "rules=classic"] {
        for seed in 1..=3 {
            let mut script = Script::new(&format!("{setup}&seed={seed}"));
            script.drop_until_lost();
            let accuracy = script.review().1.accuracy.unwrap();
            assert!(accuracy < 60.0, "{setup}, seed {seed}: {accuracy}");
        }
    }
}

#[test]
fn a_verdict_takes_no_account_of_what_could_not_be_seen() {
    let first_verdict = |hidden: &str, late_rows: usize| {
        let tower = ["XXXXXXXXX."; 14].join("/");
        let mut script = Script::new(&format!("rules=srs&gravity=off&board={tower}&tiles=OISZLJ{hidden}"));
        script.press("left*4");
        script.wait(1000);
        script.receive(late_rows);
        script.wait(299);
        script.press("drop");
        script.review().0.remove(0)
    };
    assert_eq!(first_verdict("IIIIIII", 0), first_verdict("SZSZSZS", 7));
}

#[test]
fn rows_that_came_in_time_are_seen_and_under_league_terms_so_is_their_delay() {
    let mut script = Script::new("rules=srs&terms=league&seed=1");
    script.receive(2);
    script.wait(400);
    script.press("left");
    script.receive(3);
    script.wait(300);
    script.press("drop");
    let game = script.game();
    let Position { incoming, league, .. } = Turns::start(&game).next(&game).unwrap().sight.position;
    assert_eq!((incoming, league.unwrap().delayed), (5, 3));
}

#[test]
fn at_high_gravity_the_best_is_a_place_that_the_piece_can_slide_to() {
    let board = [["..X......."; 5], ["..XXXXXXXX"; 5]].concat().join("/");
    let best = [1, 20].map(|level| {
        let mut script = Script::new(&format!("rules=srs&goal=40&tiles=O&level={level}&board={board}"));
        script.press("drop");
        script.review().0[0].judgement.best
    });
    assert!(best[0].x == 0 && best[1].x > 2, "{best:?}");
}

#[test]
fn the_worst_come_first_and_a_game_without_a_lock_has_no_accuracy() {
    let mut script = Script::new("seed=1&gravity=off");
    assert_eq!(script.review().1.accuracy, None);
    script.drop_until_lost();
    let (verdicts, summary) = script.review();
    let mut losses: Vec<_> =
        verdicts.iter().map(|verdict| verdict.judgement.loss).filter(|&loss| loss >= Loss::MISTAKE).collect();
    losses.sort_by_key(|&loss| std::cmp::Reverse(loss));
    losses.truncate(5);
    let worst: Vec<_> = summary.worst.iter().map(|&piece| verdicts[piece as usize - 1].judgement.loss).collect();
    assert!(worst.len() > 2 && worst == losses);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_lock_of_any_game_gets_a_sound_verdict(setup in any_setup(), inputs in any_inputs()) {
        let mut script = Script::new(&setup.to_string());
        for (time, input) in inputs {
            script.engine.skip_to(time);
            script.input(input);
        }
        let game = script.game();
        let (mut review, mut locks) = (Review::start(&game), 0);
        while let Some((Verdict { piece, judgement, .. }, sight)) = review.next(&game) {
            locks += 1;
            let (board, landings) = (sight.position.board, sight.position.landings());
            prop_assert!(piece == locks && judgement.loss <= Loss(1000));
            prop_assert!(board.fits(judgement.played) && board.fall(judgement.played) == 0);
            prop_assert!(judgement.grade == Grade::Best || landings.iter().any(|landing| landing.piece == judgement.best));
            prop_assert!(judgement.grade < Grade::Mistake || judgement.reason.is_some());
        }
        prop_assert_eq!(locks, script.engine.locks());
        prop_assert_eq!(review.summary(&game).cause.is_some(), script.engine.ending() == Some(Ending::ToppedOut));
    }
}
