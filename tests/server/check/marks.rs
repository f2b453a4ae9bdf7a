//! `check --all`: each planted fault is reported, and costs points in its own area only. Time is paused.

use tetris::check::{Area, Marks};
use tetris::rules::Dice;

use super::fault::{Fault, Manner};
use super::server::mp10;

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

/// Prints a line for each run: every fault alone with `SEEDS` seeds, and then `PAIRS` pairs.
#[tokio::test(start_paused = true)]
#[ignore = "takes minutes"]
async fn survey() {
    let number = |name| std::env::var(name).map_or(0, |text| text.parse::<u64>().unwrap());
    let only = std::env::var("ONLY").unwrap_or_default();
    let mut dice = Dice::new(number("SEED"));
    let singles = PLANTED.iter().map(|&planted| vec![planted]).chain([vec![]]);
    let singles = singles.filter(|planted| only.split(',').any(|word| format!("{planted:?}").contains(word)));
    let mut servers: Vec<_> = singles.flat_map(|planted| vec![planted; number("SEEDS") as usize]).collect();
    servers.extend((0..number("PAIRS")).map(|_| [0, 1].map(|_| PLANTED[dice.roll(PLANTED.len())]).to_vec()));
    for (seed, planted) in (number("SEED")..).zip(servers) {
        let faults: Vec<Fault> = planted.iter().map(|planted| planted.0).collect();
        let start = std::time::Instant::now();
        let marks = mp10(&faults, Manner::Exact, seed).mark().await;
        let complaints = complaints(&planted, &marks);
        let titles: Vec<_> = marks
            .differences
            .iter()
            .filter(|_| !complaints.is_empty())
            .map(|found| (&found.title, &found.detail))
            .collect();
        let missing: Vec<_> = marks.report.coverage.iter().skip(4).flat_map(|group| &group.missing).take(5).collect();
        let (score, seconds, pieces, doubt) = (marks.score, marks.report.seconds, marks.report.pieces, marks.in_doubt);
        println!(
            "{faults:?} {seed}: {score} {seconds}s {pieces}p {:.1?} doubt={doubt} {missing:?} {complaints:?} {titles:?}",
            start.elapsed()
        );
    }
}
