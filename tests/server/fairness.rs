//! No client can crowd out another.

use std::time::Duration;

use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep};

use crate::harness::{Server, TEXT, eventually, frame};

const STILL: &str = "tiles=T&gravity=off&extras=on";

#[tokio::test]
async fn past_max_bots_only_the_bot_is_refused() {
    let server = Server::start(&["--max-bots", "2"]);
    let (first, _second) = (server.play("bot=hard&rules=srs").await, server.play("bot=easy").await);
    let refused = server.get("/ws?bot=hard").await;
    assert_eq!((refused.status, refused.header("retry-after")), (503, Some("5")));
    assert!(refused.body.contains("--max-bots"));
    assert_eq!([server.handshake("/ws?bot=hard", "").await.0, server.handshake("/ws?room=r", "").await.0], [503, 101]);
    drop(first);
    eventually("a free bot", async || server.handshake("/ws?bot=hard", "").await.0 == 101).await;
}

#[tokio::test]
async fn a_watcher_gets_at_most_thirty_states_a_second_and_the_last_one() {
    let server = Server::start(&[]);
    let (mut player, first) = server.play(STILL).await;
    let start = Instant::now();
    let (mut watcher, _) = server.watch(&first["id"]).await;
    for _ in 0..300 {
        player.ask("cw left cw right cw").await;
        sleep(Duration::from_millis(2)).await;
    }
    let (lock, mut states) = (player.ask("drop").await, 1);
    while watcher.next().await.get("board") != lock.get("board") {
        states += 1;
    }
    assert!(states > 1 && f64::from(states) <= 30.0 * start.elapsed().as_secs_f64(), "{states}");
}

#[tokio::test]
async fn lists_are_charged_by_their_length() {
    let server = Server::start(&["--max-rate", "1"]);
    let mut crowd = Vec::new();
    for _ in 0..200 {
        crowd.push(server.play(STILL).await);
    }
    let mut watcher = server.connect("/snoop").await;
    watcher.0.get_mut().write_all(&frame(TEXT, b"?").repeat(4000)).await.unwrap();
    let (lists, code) = watcher.rest().await;
    assert!(code == Some(1008) && (2370..2390).contains(&lists.len()), "{} lists, {code:?}", lists.len());
}

/// A refusal waits a second for its request. Were those waits in turn, the last reply would outlast the harness's patience.
#[cfg(unix)]
#[tokio::test]
async fn silent_connections_past_the_limit_delay_no_reply() {
    use tokio::io::AsyncReadExt;
    rlimit::increase_nofile_limit(8192).unwrap();
    let server = Server::start(&["--max-connections", "1"]);
    let mut silent = Vec::new();
    for _ in 0..1024 + 150 {
        silent.push(server.tcp().await);
    }
    assert_eq!(server.get("/healthz").await.status, 503);
    let mut reply = String::new();
    silent.last_mut().unwrap().read_to_string(&mut reply).await.unwrap();
    assert!(reply.starts_with("HTTP/1.1 503"));
}

/// A gap in the network looks the same to the server: its data is not taken, and little comes in.
#[tokio::test]
async fn a_quiet_client_outlives_a_long_time_in_which_it_takes_no_data() {
    let server = Server::start(&[]);
    let mut client = server.connect_narrow("/ws?tiles=O&gravity=off").await;
    client.next().await;
    client.0.get_mut().write_all(&frame(TEXT, b"cw").repeat(300)).await.unwrap();
    sleep(Duration::from_secs(31)).await;
    for _ in 0..300 {
        assert_eq!(client.next().await, json!({"live": [1, 0, 4, 1, 18]}));
    }
    assert_eq!(client.ask("left").await["live"][2], 3);
}
