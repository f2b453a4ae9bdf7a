//! Signals, and draining.

use std::process::Command;

use futures_util::future::join_all;
use serde_json::json;

use crate::harness::{Server, tetris};
use crate::versus::{start_match, top_out};

const STILL: &str = "tiles=O&gravity=off";

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_signal_closes_every_socket_with_1001_and_exits_cleanly() {
    for signal in ["INT", "TERM", "HUP"] {
        // The tests themselves may run under nohup.
        let mut command = Command::new("perl");
        command.args(["-e", "$SIG{HUP} = 'DEFAULT'; exec @ARGV", env!("CARGO_BIN_EXE_tetris"), "-p", "0"]);
        let mut server = Server::spawn(&mut command);
        let (mut playing, _) = server.play(STILL).await;
        let (mut finished, _) = server.play("tiles=I&gravity=off").await;
        finished.ask("drop drop drop drop drop").await;
        let _never_closes = (server.play(STILL).await, server.tcp().await);
        server.signal(signal);
        assert_eq!(playing.rest().await, (vec![], Some(1001)));
        assert_eq!(finished.rest().await, (vec![], Some(1001)));
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
}

#[tokio::test]
async fn under_nohup_a_hangup_is_still_ignored() {
    let server = Server::spawn(Command::new("nohup").args([env!("CARGO_BIN_EXE_tetris"), "-p", "0"]));
    let (mut client, _) = server.play("tiles=O").await;
    server.signal("HUP");
    assert_eq!([client.next().await["live"][3].take(), client.next().await["live"][3].take()], [2, 3]);
}

#[tokio::test]
async fn every_socket_gets_its_close_frame_however_slow_the_shutdown_is() {
    let mut server = Server::spawn(tetris(&["-p", "0"]).env("TOKIO_WORKER_THREADS", "1"));
    rlimit::increase_nofile_limit(8192).unwrap();
    let mut crowd = Vec::new();
    for _ in 0..2000 {
        crowd.push(server.play(STILL).await.0);
    }
    // A machine so busy that the server stands still past all of its grace.
    server.signal("TERM");
    assert_eq!(crowd.swap_remove(1999).rest().await.1, Some(1001));
    server.signal("STOP");
    tokio::time::sleep(std::time::Duration::from_secs(2)).await;
    server.signal("CONT");
    assert!(join_all(crowd.iter_mut().map(|client| client.rest())).await.iter().all(|(_, code)| *code == Some(1001)));
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[tokio::test]
async fn a_drain_refuses_new_games_and_ends_with_the_last_running_one() {
    let mut server = Server::start(&["--drain", "600"]);
    let [(mut a, _), (mut b, _)] = start_match([&server; 2], "room=r").await;
    let (mut waiting, _) = server.play("room=r").await;
    server.signal("TERM");
    assert_eq!(waiting.rest().await, (vec![], Some(1001)));
    assert_eq!([server.get("/healthz").await.status, server.handshake("/ws", "").await.0], [503; 2]);
    assert_eq!((server.get("/").await.status, server.health().await["games"].take()), (200, json!(2)));
    assert_eq!(top_out(&mut a).await["event"], "gameover");
    assert_eq!(b.until("event").await["event"], "win");
    assert_eq!(b.rest().await, (vec![], Some(1001)));
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[tokio::test]
async fn a_drain_ends_at_its_limit_or_at_another_signal() {
    for (seconds, signals) in [("0.5", &["TERM"][..]), ("600", &["TERM", "INT"]), ("600", &["INT"])] {
        let mut server = Server::start(&["--drain", seconds]);
        let (mut playing, _) = server.play(STILL).await;
        for signal in signals {
            server.signal(signal);
            if signals.len() > 1 && *signal == "TERM" {
                server.reaches("draining", true).await;
            }
        }
        assert_eq!(playing.rest().await, (vec![], Some(1001)));
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
}
