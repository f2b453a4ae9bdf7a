//! The report, the replay file and the exit status.

use futures_util::future::join_all;
use serde_json::{Value, json};
use tungstenite::Message;

use super::fault::{Fault, Manner};
use super::server::{mp10, scripted};
use super::{check, run};
use crate::harness::Server;

fn first_message() -> Message {
    Message::text(json!({"live": [1, 0, 4, 1, 18], "next": 2, "board": vec![0; 20]}).to_string())
}

#[tokio::test]
async fn a_fault_is_explained_in_words_and_pictures_and_saved_as_a_replay() {
    let file = std::env::temp_dir().join(format!("tetris-check-{}.json", std::process::id()));
    let file = file.to_str().unwrap();
    let port = mp10(Fault::SCannotTurnAtWall, Manner::Exact).await;
    let checked = check(port, &["--seconds", "180", "--replay", file]).await;
    let replayed = run(&["replay", file]).await;
    std::fs::remove_file(file).unwrap();

    let report = checked.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!((checked.status, replayed.status), (Some(1), Some(0)), "{report}");
    for part in ["shifts by the least", "With the S in orientation 0", "Keys ", "before expected received", "| <"] {
        assert!(report.contains(part), "{part:?} is not in\n{}", checked.stdout);
    }
    let expected = checked.stdout.lines().find_map(|line| line.strip_prefix("Expected")).unwrap();
    let [expected, last] = [expected, replayed.stdout.lines().last().unwrap()].map(serde_json::from_str::<Value>);
    assert_eq!(last.unwrap()["live"], expected.unwrap()["live"]);
}

#[tokio::test]
async fn a_silent_closing_or_babbling_server_gets_a_clear_report() {
    let after_first = |frame: Message| vec![first_message(), frame];
    let servers = [
        (vec![], "the server was silent"),
        (vec![first_message()], "got no reply"),
        (vec![Message::Close(None)], "closed the socket"),
        (after_first(Message::Close(None)), "closed the socket"),
        (vec![Message::text("\u{1b}[2Jhello\n".repeat(1000))], r"\u{1b}[2Jhello\n"),
        (vec![Message::text("[]")], "not an object"),
        (vec![Message::text(r#"{"next":1}"#)], "lacks `live` and `board`"),
        (vec![Message::text("x".repeat(2 << 20))], "over 1 MiB"),
        (after_first(Message::binary(vec![1, 2])), "binary frame"),
        (after_first(Message::text(r#"{"live":"O"}"#)), "not a list of 5"),
        (after_first(Message::text(r#"{"live":[1,9,1e99,-1e99,1e99]}"#)), "instead of"),
        (after_first(Message::text(r#"{"event":null}"#)), "end the game on any"),
        (vec![first_message(); 10_000], "A difference in game 1"),
    ];
    join_all(servers.map(async |(frames, words)| {
        let run = check(scripted(frames).await, &["--seconds", "15"]).await;
        let report = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(run.status == Some(1) && report.contains(words), "{words}: {}{}", run.stdout, run.stderr);
        assert!(report.len() < 4000 && !report.contains('\u{1b}'), "{report}");
    }))
    .await;
}

#[tokio::test]
async fn a_very_short_run_accuses_nobody() {
    let server = Server::start(&[]);
    for seconds in ["0.001", "0.3"] {
        let run = check(server.port, &["--seconds", seconds]).await;
        assert!(run.status == Some(0) && run.stdout.contains("Not reached"), "{}{}", run.stdout, run.stderr);
    }
}

#[tokio::test]
async fn no_connection_and_bad_flags_are_status_2() {
    let server = Server::start(&[]);
    let nowhere = format!("ws://127.0.0.1:{}/nowhere", server.port);
    for (words, cause) in [
        (["check", &nowhere, "--json"], "cannot connect"),
        (["check", &nowhere, "--seconds=0"], "above 0"),
        (["check", "ftp://127.0.0.1", "--json"], "unknown scheme"),
    ] {
        let run = run(&words).await;
        assert!(run.status == Some(2) && run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
    }
}
