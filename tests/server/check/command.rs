//! The report, the replay file and the exit status.

use futures_util::future::join_all;
use serde_json::Value;
use tungstenite::Message;

use super::fault::{Fault, Manner};
use super::server::{mp10, scripted};
use super::{check, run};
use crate::harness::Server;

#[tokio::test]
async fn a_fault_is_explained_in_words_and_pictures_and_saved_as_a_replay() {
    let file = std::env::temp_dir().join(format!("tetris-check-{}.json", std::process::id()));
    let file = file.to_str().unwrap();
    let port = mp10(&[Fault::MirroredBoard], Manner::Exact, 0).listen().await;
    let checked = check(port, &["--seconds", "180", "--replay", file]).await;
    let replayed = run(&["replay", file]).await;
    std::fs::remove_file(file).unwrap();

    let report = checked.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!((checked.status, replayed.status), (Some(1), Some(0)), "{report}");
    for part in ["With the O in orientation 0", "Keys ", "before expected received", "| <"] {
        assert!(report.contains(part), "{part:?} is not in\n{}", checked.stdout);
    }
    let expected = checked.stdout.lines().find_map(|line| line.strip_prefix("Expected")).unwrap();
    let [expected, last] = [expected, replayed.stdout.lines().last().unwrap()].map(serde_json::from_str::<Value>);
    let [expected, last] = [expected.unwrap(), last.unwrap()];
    assert_eq!((&last["live"], &last["board"]), (&expected["live"], &expected["board"]));
}

#[tokio::test]
async fn a_huge_message_is_a_difference() {
    let run = check(scripted(vec![Message::text("x".repeat(2 << 20))]).listen().await, &["--json"]).await;
    assert_eq!((run.status, &run.json()["difference"]["detail"]), (Some(1), &"A message of over 1 MiB came.".into()));
}

#[tokio::test]
async fn our_own_server_is_not_accused() {
    let servers = ["O", "OITLJSZ"].map(|tiles| Server::start(&["--tiles", tiles]));
    let runs = join_all(servers.iter().map(|server| check(server.port, &["--json", "--seconds", "3"]))).await;
    for run in &runs {
        let report = run.json();
        assert_eq!((run.status, &report["ok"]), (Some(0), &true.into()), "{report:#}");
        assert!(report["messages"].as_u64() > Some(0), "{report:#}");
    }
    let locks = &runs[0].json()["coverage"][4];
    assert!(locks["missing"].as_array().unwrap().contains(&"a lock of T2".into()), "{locks}");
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
