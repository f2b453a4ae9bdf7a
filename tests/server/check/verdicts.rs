//! Each planted fault is found and named, and no correct server is accused.

use futures_util::future::join_all;

use super::check;
use super::fault::{Fault, Manner};
use super::server::{jittery_relay, mp10};
use crate::harness::Server;

/// Each fault comes with the kinds of difference that describe it. The runs mostly wait, so they run together.
async fn assert_found(faults: &[(Fault, &str)]) {
    join_all(faults.iter().map(async |&(fault, kinds)| {
        // A run stops at its first difference, so the long limit costs time only on a busy machine.
        let run = check(mp10(fault, Manner::Exact).await, &["--json", "--seconds", "180"]).await;
        let report = run.json();
        let kind = report["difference"]["kind"].as_str();
        println!("{fault:?}: {kind:?} after {} s. {}", report["seconds"], report["difference"]["detail"]);
        assert!(kinds.split(' ').any(|named| Some(named) == kind), "{fault:?}: {:#}", report["difference"]);
        assert_eq!((run.status, &report["ok"]), (Some(1), &false.into()));
    }))
    .await;
}

#[tokio::test]
async fn faults_of_moves_and_turns_are_found() {
    assert_found(&[
        (Fault::WrongCell, "drop-distance lock turn move ignored fall"),
        (Fault::NoPushOffLeftWall, "turn"),
        (Fault::NoPushOffRightWall, "turn"),
        (Fault::NoPushOffTop, "turn"),
        (Fault::PushIgnoresStack, "ignored"),
        (Fault::ReplyToIgnoredKey, "ignored"),
        (Fault::DropOffByOne, "drop-distance"),
        (Fault::DropFromColumnTops, "drop-distance"),
        (Fault::DownFallsTwice, "clock move turn lock"),
    ])
    .await;
}

#[tokio::test]
async fn faults_of_locks_and_of_the_end_are_found() {
    assert_found(&[
        (Fault::MirroredBoard, "lock"),
        (Fault::DownNeverLocks, "lock"),
        (Fault::TickNeverLocks, "lock"),
        (Fault::NoGameOver, "game-over"),
        (Fault::GameOverAtTopRow, "game-over"),
        (Fault::GameOverWithoutRoom, "game-over"),
        (Fault::TicksAfterEnd, "after-end"),
        (Fault::RepliesAfterEnd, "after-end"),
    ])
    .await;
}

#[tokio::test]
async fn faults_of_clears_are_found() {
    assert_found(&[
        (Fault::OnlyAdjacentRowsClear, "clear"),
        (Fault::AtMostThreeRowsClear, "clear"),
        (Fault::TickNeverClears, "clear"),
        (Fault::ClearKeepsTopRow, "clear"),
        (Fault::GameOverBeforeClear, "game-over"),
    ])
    .await;
}

#[tokio::test]
async fn faults_of_the_clock_and_of_sharing_are_found() {
    assert_found(&[
        (Fault::Period(400), "clock"),
        (Fault::Period(650), "clock"),
        (Fault::NoClock, "clock clock-keys lock"),
        (Fault::KeysResetClock, "clock-keys"),
        (Fault::LocksResetClock, "clock-keys"),
        (Fault::SharedClock, "clock clock-start"),
        (Fault::TimersTickAllGames, "clock"),
        (Fault::SharedBoard, "start private lock drop-distance"),
    ])
    .await;
}

#[tokio::test]
async fn correct_servers_are_not_accused() {
    let (ours, only_o) = (Server::start(&[]), Server::start(&["--tiles", "O"]));
    let (repeating, terse) = (mp10(Fault::None, Manner::Repeating).await, mp10(Fault::None, Manner::Terse).await);
    // Long enough for the full patience with a silent server, which a busy machine may need.
    let runs = [only_o.port, jittery_relay(ours.port).await, jittery_relay(repeating).await, terse]
        .map(|port| check(port, &["--json", "--seconds", "15"]));
    let runs = join_all(runs).await;
    for run in &runs {
        let report = run.json();
        assert_eq!((run.status, &report["ok"]), (Some(0), &true.into()), "{report:#}");
        assert!(report["pieces"].as_u64() > Some(20), "{report:#}");
    }
    let locks = &runs[0].json()["coverage"][4];
    assert!(locks["missing"].as_array().unwrap().contains(&"a lock of T2".into()), "{locks}");
}
