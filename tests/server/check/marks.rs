//! `check --all`: each planted fault is reported, and costs points in its own area only. Time is paused.

use tetris::check::{Area, Marks, Points};
use tetris::rules::Dice;
use tungstenite::Message;

use super::fault::{Fault, Manner};
use super::server::{mp10, scripted};

/// Each fault, with its area and words of its title.
const PLANTED: [(Fault, Area, &str); 45] = [
    (Fault::PushIgnoresStack, Area::Protocol, "blocked turn"),
    (Fault::ReplyToIgnoredKey, Area::Protocol, "gets a reply"),
    (Fault::CrashesOnIgnoredKey, Area::Protocol, "socket closes"),
    (Fault::SendsFirst("board"), Area::Protocol, "several messages"),
    (Fault::SendsFirst("live"), Area::Protocol, "several messages"),
    (Fault::SendsFirst("next"), Area::Protocol, "several messages"),
    (Fault::EventApart, Area::Protocol, "several messages"),
    (Fault::NullEvent, Area::Protocol, "before the end"),
    (Fault::RepeatsLocks, Area::Protocol, "sent twice"),
    (Fault::RepeatsReplies, Area::Protocol, "sent twice"),
    (Fault::DropSendsEachRow, Area::Protocol, "for each row"),
    (Fault::SpawnsLow, Area::Protocol, "wrong place"),
    (Fault::SharedBoard, Area::Protocol, "share their state"),
    (Fault::DownFallsTwice, Area::Moves, "falls wrongly"),
    (Fault::NoPushOffLeftWall, Area::Turns, "left wall"),
    (Fault::NoPushOffRightWall, Area::Turns, "right wall"),
    (Fault::NoPushOffTop, Area::Turns, "at the top"),
    (Fault::SCannotTurnAtWall, Area::Turns, "wall"),
    (Fault::JTurnsBackwards, Area::Turns, "A turn goes wrong"),
    (Fault::LosesQueuedTurns, Area::Turns, "together"),
    (Fault::WrongCell, Area::Drops, "wrong cells"),
    (Fault::DropOffByOne, Area::Drops, "drop distance"),
    (Fault::DropFromColumnTops, Area::Drops, "drop distance"),
    (Fault::DropNeverLocks, Area::Drops, "`drop` does not lock"),
    (Fault::DownNeverLocks, Area::Drops, "`down` does not lock"),
    (Fault::TickNeverLocks, Area::Drops, "`tick` does not lock"),
    (Fault::MirroredBoard, Area::Drops, "written wrongly"),
    (Fault::TickNeverClears, Area::Clears, "by `tick`"),
    (Fault::OnlyAdjacentRowsClear, Area::Clears, "not adjacent"),
    (Fault::AtMostThreeRowsClear, Area::Clears, "Several"),
    (Fault::ClearKeepsTopRow, Area::Clears, "top row"),
    (Fault::NoGameOver, Area::GameOver, "does not end"),
    (Fault::GameOverAtTopRow, Area::GameOver, "too early"),
    (Fault::GameOverWithoutRoom, Area::GameOver, "too early"),
    (Fault::GameOverBeforeClear, Area::GameOver, "too early"),
    (Fault::TicksAfterEnd, Area::GameOver, "after game over"),
    (Fault::RepliesAfterEnd, Area::GameOver, "after game over"),
    (Fault::Period(400), Area::Clock, "every 0.5 s"),
    (Fault::Period(650), Area::Clock, "every 0.5 s"),
    (Fault::NoClock, Area::Clock, "every 0.5 s"),
    (Fault::KeysResetClock, Area::Clock, "change the clock"),
    (Fault::LocksResetClock, Area::Clock, "change the clock"),
    (Fault::LocksAddTimers, Area::Clock, "change the clock"),
    (Fault::SharedClock, Area::Clock, "start with the game"),
    (Fault::TimersTickAllGames, Area::Clock, "every 0.5 s"),
];

/// What is amiss with the marks of a server that has these faults.
fn complaints(planted: &[(Fault, Area, &str)], marks: &Marks) -> Vec<String> {
    let mut complaints = Vec::new();
    for (fault, area, words) in planted {
        if !marks.differences.iter().any(|found| found.area == *area && found.title.contains(words)) {
            complaints.push(format!("{fault:?} is not reported"));
        }
    }
    if marks.differences.len() > planted.len() {
        complaints.push("too many faults".into());
    }
    // A board that all games share is soon full, which keeps areas out of reach.
    let blocks = planted.iter().any(|planted| planted.0 == Fault::SharedBoard);
    for area in marks.areas.iter().filter(|area| !(blocks && area.out_of_reach)) {
        let faulty = planted.iter().any(|planted| planted.1 == area.name);
        if if faulty { area.score > 0.8 * area.max_score } else { area.score != area.max_score } {
            complaints.push(format!("{} has {} points", area.name.name(), area.score));
        }
    }
    if marks.report.seconds > 22.0 {
        complaints.push("too slow".into());
    }
    complaints
}

async fn marks_of(faults: &[Fault], seed: u64) -> (Marks, Vec<String>) {
    let planted: Vec<_> = PLANTED.into_iter().filter(|planted| faults.contains(&planted.0)).collect();
    let marks = mp10(faults, Manner::Exact, seed).mark().await;
    let complaints = complaints(&planted, &marks);
    (marks, complaints)
}

async fn assert_marked(faults: &[Fault]) -> Marks {
    let (marks, complaints) = marks_of(faults, 0).await;
    assert!(complaints.is_empty(), "{complaints:?}\n{marks}");
    marks
}

#[tokio::test(start_paused = true)]
async fn two_messages_at_each_lock_and_a_backward_j_leave_the_other_areas_whole() {
    let marks = assert_marked(&[Fault::SendsFirst("board"), Fault::JTurnsBackwards, Fault::KeysResetClock]).await;
    let turn = &serde_json::json!(marks)["differences"][1];
    assert_eq!((&turn["area"], turn["keys"].as_array().unwrap().len()), (&"turns".into(), 1), "{marks}");
    assert!(marks.mend_first.is_none() && !marks.in_doubt && !marks.died, "{marks}");
}

#[tokio::test(start_paused = true)]
async fn a_fault_that_hides_the_rest_is_the_one_to_mend_first() {
    let marks = scripted(vec![Message::text("[]")]).mark().await;
    assert_eq!((marks.score, marks.differences.len()), (0.0, 1), "{marks}");
    assert!(marks.mend_first.as_ref().unwrap().contains("A message cannot be read. It keeps moves, turns"), "{marks}");
}

#[test]
fn points_are_changed_by_area() {
    let points: Points = " Turns = 30, clock=0,game-over=2.5,".parse().unwrap();
    assert_eq!((points.of(Area::Turns), points.of(Area::Moves), points.total()), (30.0, 10.0, 87.5));
    assert_eq!(points.to_string().parse(), Ok(points));
    for bad in ["turns", "turn=1", "turns=-1", "turns=NaN", "turns=inf", "turns=1,turns=2"] {
        assert!(bad.parse::<Points>().is_err(), "{bad}");
    }
}

/// Marks `RUNS` servers, each with `FAULTS` faults that `SEED` chooses, and prints a line for each. With one fault,
/// they are taken in order. `ONLY` lists parts of names: then each server has just those faults.
#[tokio::test(start_paused = true)]
#[ignore = "each run takes seconds"]
async fn survey() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse::<usize>().unwrap());
    let (first, count, mut failures) = (number("SEED", 0), number("FAULTS", 1), 0);
    for seed in first..first + number("RUNS", PLANTED.len()) {
        let (mut dice, all) = (Dice::new(seed as u64), PLANTED.map(|planted| planted.0));
        let faults: Vec<Fault> = match std::env::var("ONLY") {
            Ok(only) => {
                all.into_iter().filter(|f| only.split(',').any(|part| format!("{f:?}").contains(part))).collect()
            }
            Err(_) if count == 1 => vec![all[seed % all.len()]],
            Err(_) => (0..count).map(|_| all[dice.roll(all.len())]).collect(),
        };
        let (marks, complaints) = marks_of(&faults, seed as u64).await;
        println!(
            "{faults:?}, seed {seed}: {} in {} s, {} pieces",
            marks.score, marks.report.seconds, marks.report.pieces
        );
        if !complaints.is_empty() {
            failures += 1;
            let found: Vec<_> = marks.differences.iter().map(|found| (&found.title, &found.detail)).collect();
            println!("  {complaints:?} {found:?}");
        }
    }
    assert_eq!(failures, 0);
}
