//! Each planted fault is found and named, and no correct server is accused. Time is paused, so a seed decides a run.

use serde_json::{Value, json};
use tungstenite::Message;

use super::fault::{Fault, Manner};
use super::server::{mp10, scripted};
use super::wire::Host;

/// A run stops at its first difference, so the long limit costs nothing.
async fn report(host: Host) -> Value {
    json!(host.check(180).await)
}

/// Each fault comes with its kind, and words that its report must have.
async fn assert_found(faults: &[(Fault, &str, &str)]) {
    for &(fault, kind, words) in faults {
        assert_blames(mp10(&[fault], Manner::Exact, 0), kind, words, fault).await;
    }
}

async fn assert_blames(host: Host, kind: &str, words: &str, fault: Fault) {
    let found = &report(host).await["difference"];
    assert_eq!((&found["kind"], &found["confirmed"]), (&kind.into(), &true.into()), "{fault:?}: {found:#}");
    assert!(found["detail"].as_str().unwrap().contains(words), "{fault:?}: {found:#}");
}

#[tokio::test(start_paused = true)]
async fn faults_of_moves_and_turns_are_found() {
    assert_found(&[
        (Fault::WrongCell, "lock", "With the J in orientation 3"),
        (Fault::NoPushOffLeftWall, "turn", "got no reply"),
        (Fault::NoPushOffRightWall, "turn", "got no reply"),
        (Fault::NoPushOffTop, "turn", "got no reply"),
        (Fault::PushIgnoresStack, "ignored", "cw` should be ignored"),
        (Fault::ReplyToIgnoredKey, "ignored", "should be ignored"),
        (Fault::CrashesOnIgnoredKey, "connection", "was sent"),
        (Fault::DropOffByOne, "drop-distance", "With the Z"),
        (Fault::DropFromColumnTops, "drop-distance", "instead of"),
    ])
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_fault_of_one_shape_is_reported_with_its_rule() {
    let report = mp10(&[Fault::SCannotTurnAtWall], Manner::Exact, 0).check(180).await;
    let found = &json!(report)["difference"];
    assert_eq!((&found["kind"], &found["confirmed"]), (&"turn".into(), &true.into()), "{report}");
    assert!(found["rule"].as_str().unwrap().contains("shifts by the least"), "{report}");
    assert!(found["detail"].as_str().unwrap().contains("With the S in orientation 0"), "{report}");
}

#[tokio::test(start_paused = true)]
async fn faults_of_locks_and_of_the_end_are_found() {
    assert_found(&[
        (Fault::MirroredBoard, "lock", "`drop` gave a `board`"),
        (Fault::DropNeverLocks, "lock", "`drop` gave"),
        (Fault::DownNeverLocks, "lock", "`down` got no reply"),
        (Fault::TickNeverLocks, "lock", "a tick should lock it"),
        (Fault::NoGameOver, "game-over", "no game over"),
        (Fault::GameOverAtTopRow, "game-over", "not due"),
        (Fault::GameOverWithoutRoom, "game-over", "not due"),
        (Fault::TicksAfterEnd, "after-end", "another message"),
        (Fault::RepliesAfterEnd, "after-end", "another message"),
    ])
    .await;
}

#[tokio::test(start_paused = true)]
async fn faults_of_clears_are_found() {
    assert_found(&[
        (Fault::OnlyAdjacentRowsClear, "clear", "a `board` that differs"),
        (Fault::AtMostThreeRowsClear, "clear", "With the I"),
        (Fault::TickNeverClears, "clear", "a tick gave"),
        (Fault::ClearKeepsTopRow, "clear", "differs at y = 0"),
        (Fault::GameOverBeforeClear, "game-over", "not due"),
    ])
    .await;
}

#[tokio::test(start_paused = true)]
async fn faults_of_the_clock_and_of_sharing_are_found() {
    assert_found(&[
        (Fault::Period(400), "clock", "game without keys"),
        (Fault::Period(650), "clock", "typically 650 ms apart"),
        (Fault::NoClock, "clock", "was silent"),
        (Fault::KeysResetClock, "clock-keys", "while keys are pressed"),
        (Fault::LocksResetClock, "clock-keys", "while pieces are dropped"),
        (Fault::LocksAddTimers, "clock-keys", "fell by itself"),
        (Fault::SharedClock, "clock", "games share it"),
        (Fault::TimersTickAllGames, "clock", "games share it"),
        (Fault::SharedBoard, "start", "share one board"),
    ])
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_key_with_several_messages_is_named() {
    assert_found(&[
        (Fault::SendsFirst("board"), "format", "`drop` got two messages"),
        (Fault::SendsFirst("live"), "format", "`drop` got two messages"),
        (Fault::SendsFirst("next"), "format", "`drop` got two messages"),
        (Fault::EventApart, "format", "got two messages"),
        (Fault::RepeatsLocks, "format", "`drop` got two messages"),
        (Fault::RepeatsReplies, "format", "got two messages"),
        (Fault::DropSendsEachRow, "format", "`drop` got several messages"),
        (Fault::DownFallsTwice, "fall", "`down` got two messages"),
    ])
    .await;
}

#[tokio::test(start_paused = true)]
async fn the_report_is_the_same_whatever_pieces_are_dealt() {
    for fault in [Fault::SendsFirst("board"), Fault::NoPushOffLeftWall] {
        let mut reports = Vec::new();
        for seed in 0..8 {
            let found = &report(mp10(&[fault], Manner::Exact, seed)).await["difference"];
            assert_eq!(found["keys"].as_array().unwrap().len(), 1, "{found:#}");
            reports.push(["kind", "detail", "keys"].map(|key| found[key].clone()));
        }
        reports.dedup();
        assert_eq!(reports.len(), 1, "{reports:#?}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_keys_reach_the_piece_in_the_picture() {
    let report = mp10(&[Fault::RepeatsLocks], Manner::Exact, 0).check(15).await.to_string();
    assert!(report.contains("drop\n          piece 2, ") && report.contains(": none yet\n"), "{report}");
}

#[tokio::test(start_paused = true)]
async fn a_slow_link_or_a_busy_server_does_not_move_the_blame() {
    for (fault, kind, words) in [
        (Fault::SendsFirst("board"), "format", "`drop` got two messages"),
        (Fault::NoPushOffLeftWall, "turn", "`cw` got no reply"),
        (Fault::DownFallsTwice, "fall", "`down` got two messages"),
    ] {
        for seed in 0..3 {
            assert_blames(mp10(&[fault], Manner::Exact, seed).jittery(), kind, words, fault).await;
            assert_blames(mp10(&[fault], Manner::Busy, seed), kind, words, fault).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_deals_the_same_pieces_gets_the_same_report_to_the_letter() {
    let run = || report(mp10(&[Fault::PushIgnoresStack], Manner::Exact, 0));
    assert_eq!(run().await, run().await);
}

#[tokio::test(start_paused = true)]
async fn a_wrong_message_that_needs_keys_sent_together_is_reported_as_unconfirmed() {
    let report = json!(mp10(&[Fault::LosesQueuedTurns], Manner::Exact, 0).check(3).await);
    assert_eq!((&report["ok"], &report["difference"]["confirmed"]), (&false.into(), &false.into()), "{report:#}");
    assert!(report["notes"][0].as_str().unwrap().contains("did not show again"), "{report:#}");
}

#[tokio::test(start_paused = true)]
async fn correct_servers_are_not_accused() {
    for host in [mp10(&[], Manner::Repeating, 0).jittery(), mp10(&[], Manner::Terse, 0)] {
        let report = host.check(15).await;
        assert!(report.ok && report.pieces > 20 && report.notes.is_empty(), "{report}");
        assert_eq!(report.coverage.last().unwrap().reached, 4, "the beat: {report}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_correct_server_that_stalls_is_not_accused() {
    let report = mp10(&[], Manner::Busy, 0).check(15).await;
    assert!(report.ok && report.notes.concat().contains("put down to a busy machine"), "{report}");
}

#[tokio::test(start_paused = true)]
async fn a_silent_closing_or_babbling_server_gets_a_clear_report() {
    let first_message =
        || Message::text(json!({"live": [1, 0, 4, 1, 18], "next": 2, "board": vec![0; 20]}).to_string());
    let after_first = |frame: Message| vec![first_message(), frame];
    for (frames, words) in [
        (vec![], "the server was silent"),
        (vec![first_message()], "a tick was due, but the server was silent"),
        (vec![Message::Close(None)], "closed the socket"),
        (after_first(Message::Close(None)), "closed the socket"),
        (vec![Message::text("\u{1b}[2Jhello\n".repeat(1000))], r"\u{1b}[2Jhello\n"),
        (vec![Message::text("[]")], "not an object"),
        (vec![Message::text(r#"{"next":1}"#)], "lacks `live` and `board`"),
        (after_first(Message::binary(vec![1, 2])), "binary frame"),
        (after_first(Message::text(r#"{"live":"O"}"#)), "not a list of 5"),
        (after_first(Message::text(r#"{"live":[1,9,1e99,-1e99,1e99]}"#)), "instead of"),
        (after_first(Message::text(r#"{"event":null}"#)), "end the game on any"),
        (vec![first_message(); 10_000], "A difference in game"),
    ] {
        let report = scripted(frames).check(15).await;
        let text = report.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(!report.ok && text.contains(words), "{words}: {report}");
        assert!(text.len() < 4000 && !text.contains('\u{1b}'), "{text}");
    }
}
