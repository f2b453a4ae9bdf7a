//! The planted faults as `check --all` should report them.

use tetris::check::{Area, Marks};

use super::fault::Fault;

/// A fault, its area, and words of its title. `|` parts alternatives.
pub type Planted = (Fault, Area, &'static str);

pub const PLANTED: [Planted; 47] = [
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
    (Fault::NoPushOffLeftWall, Area::Turns, "left wall|either wall"),
    (Fault::NoPushOffRightWall, Area::Turns, "right wall|either wall"),
    (Fault::NoPushOffTop, Area::Turns, "at the top"),
    (Fault::SCannotTurnAtWall, Area::Turns, "wall"),
    (Fault::JTurnsBackwards, Area::Turns, "A turn goes wrong"),
    (Fault::LosesQueuedTurns, Area::Turns, "together"),
    (Fault::WrongCell, Area::Drops, "wrong cells"),
    (Fault::DropOffByOne, Area::Drops, "drop distance"),
    (Fault::DropFromColumnTops, Area::Drops, "drop distance"),
    (Fault::DropAtGameOver, Area::Drops, "drop distance"),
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
    (Fault::SharedBoardThatResets, Area::Protocol, "share their state"),
];

/// Whether a server with the first fault never shows the second, or shows both as one.
pub fn hides((first, first_area, _): Planted, (second, second_area, _): Planted) -> bool {
    use Fault::*;
    match first {
        // A board that nothing empties is soon full.
        SharedBoard => true,
        // These need games side by side.
        SharedBoardThatResets => matches!(second, SharedClock | TimersTickAllGames),
        NoClock if matches!(second, TickNeverLocks | TickNeverClears | TicksAfterEnd) => true,
        // Keys and starts can be blamed only for a clock that is right without them.
        NoClock | Period(_) | TimersTickAllGames | KeysResetClock => second_area == first_area,
        LocksResetClock => second == LocksAddTimers,
        TickNeverLocks => second == TickNeverClears,
        DropSendsEachRow => second == DropNeverLocks,
        // The trial of the clock locks its pieces by `drop`.
        DropNeverLocks => matches!(second, LocksResetClock | LocksAddTimers),
        // No piece touches the top, and whether the game is over depends on where the new one is.
        SpawnsLow => {
            second_area == Area::GameOver || matches!(second, NoPushOffTop | ClearKeepsTopRow | DropAtGameOver)
        }
        NoGameOver => matches!(second, TicksAfterEnd | RepliesAfterEnd | EventApart | DropAtGameOver),
        // The wrong cell is in an orientation of the J.
        JTurnsBackwards => second == WrongCell,
        GameOverAtTopRow => second == ClearKeepsTopRow,
        ReplyToIgnoredKey => second == CrashesOnIgnoredKey,
        // The tests' server also crashes at a key or tick that it ignores wrongly.
        CrashesOnIgnoredKey => matches!(
            second,
            NoPushOffLeftWall | NoPushOffRightWall | NoPushOffTop | SCannotTurnAtWall | DownNeverLocks | TickNeverLocks
        ),
        // A repeat passes for the reply to an ignored key, and for that to a lost turn of the O.
        RepeatsReplies => matches!(second, ReplyToIgnoredKey | LosesQueuedTurns),
        SendsFirst(_) | EventApart => matches!(second, RepeatsLocks | RepeatsReplies),
        _ => false,
    }
}

/// What is amiss with the marks of a server that has these faults. A run that was `cut_short` need not reach each area.
pub fn complaints(planted: &[Planted], marks: &Marks, cut_short: bool) -> Vec<String> {
    let mut complaints = Vec::new();
    for (fault, area, words) in planted {
        if !marks
            .differences
            .iter()
            .any(|found| found.area == *area && words.split('|').any(|words| found.title.contains(words)))
        {
            complaints.push(format!("{fault:?} is not reported"));
        }
    }
    if marks.differences.len() > planted.len() {
        complaints.push("too many faults".into());
    }
    let blocks = cut_short || planted.iter().any(|planted| planted.0 == Fault::SharedBoard);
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
