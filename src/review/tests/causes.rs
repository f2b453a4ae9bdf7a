use super::*;

fn defeat(script: &Script) -> (Cause, String) {
    let (_, summary) = script.review();
    (summary.cause.unwrap(), summary.why.unwrap())
}

#[test]
fn eight_rows_in_the_last_four_seconds_are_a_spike() {
    let tower = ["XXXX.XXXX."; 14].join("/");
    for (rows, wait, cause) in [(8, 4000, Cause::Spike), (7, 4000, Cause::Pressure), (8, 4001, Cause::Pressure)] {
        let mut script = Script::new(&format!("tiles=O&gravity=off&board={tower}"));
        script.wait(1000);
        script.receive(rows);
        script.wait(wait);
        script.press("drop");
        let (_, summary) = script.review();
        assert_eq!(summary.cause, Some(cause));
        if cause == Cause::Spike {
            assert_eq!(summary.why.unwrap(), "Lost to a spike: 8 rows arrived in the last 4 seconds.");
            assert_eq!(summary.decided.unwrap().t, 1000);
        }
    }
}

#[test]
fn garbage_that_comes_faster_than_it_is_dug_is_pressure() {
    for setup in ["rules=srs&seed=1&gravity=off", "seed=1&gravity=off"] {
        let mut script = Script::new(setup);
        while script.engine.ending().is_none() {
            script.receive(1);
            script.play(Level::Hard, 1);
            script.wait(500);
        }
        let (cause, why) = defeat(&script);
        assert!(cause == Cause::Pressure && why.contains(" garbage rows arrived in the last "), "{why}");
    }
}

#[test]
fn rows_that_rise_by_the_clock_count_as_arriving() {
    let mut script = Script::new("rules=srs&seed=1&rise=200");
    script.wait(60_000);
    assert_eq!(defeat(&script).0, Cause::Spike);
}

#[test]
fn a_blunder_that_is_never_mended_is_a_misdrop() {
    let mut script = Script::new("rules=srs&seed=2&gravity=off");
    script.play(Level::Hard, 10);
    script.drop_until_lost();
    let (verdicts, summary) = script.review();
    let blunder = verdicts.iter().find(|verdict| verdict.judgement.grade == Grade::Blunder).unwrap();
    assert_eq!((summary.cause, summary.decided.unwrap().piece), (Some(Cause::Misdrop), Some(blunder.piece)));
    assert!(
        summary
            .why
            .unwrap()
            .starts_with(&format!("Lost to a misdrop that was never mended: piece {}, the ", blunder.piece))
    );
}

#[test]
fn pieces_that_gravity_locks_are_speed_and_no_misdrops() {
    for setup in ["rules=srs&seed=1&level=20", "seed=1"] {
        let mut script = Script::new(setup);
        script.wait(600_000);
        let (cause, why) = defeat(&script);
        assert!(cause == Cause::Speed && why.starts_with("Lost to speed: gravity locked "), "{why}");
    }
}

#[test]
fn a_game_that_nothing_could_save_is_lost_to_the_stack() {
    let board = ["X.XXXXXX.X", ".XXXXXXXX."].repeat(8).join("/");
    let mut script = Script::new(&format!("tiles=S&gravity=off&board={board}"));
    while script.engine.ending().is_none() {
        let sight = Sight {
            position: script.position(),
            aim: Aim::Rows,
            rows_left: None,
            was_attacked: false,
            since_empty: None,
            falls_at_once: false,
        };
        script.place(advise(&sight)[0]);
    }
    let why = "Lost to the stack: it was over half the board high from piece 1 on, and never came down.";
    assert_eq!(defeat(&script), (Cause::Stack, why.into()));
}

#[test]
fn only_a_top_out_has_a_cause() {
    let mut left = Script::new("seed=1&gravity=off");
    left.press("drop*3");
    let mut finished = Script::new("rules=srs&goal=1&tiles=I&board=XXX....XXX");
    finished.press("drop");
    for script in [left, finished] {
        let (verdicts, summary) = script.review();
        assert!(!verdicts.is_empty() && summary.cause.is_none() && summary.why.is_none());
    }
}
