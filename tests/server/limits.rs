//! Each limit, with a bystander whose game must go on.

use std::process::Command;
use std::time::Duration;

use futures_util::StreamExt;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout};
use tungstenite::Message;

use crate::harness::{Client, PATIENCE, Server, TEXT, eventually, frame};

const STILL: &str = "tiles=O&gravity=off";

async fn with_bystander(flags: &[&str]) -> (Server, Client) {
    let server = Server::start(flags);
    let bystander = server.play(STILL).await.0;
    (server, bystander)
}

async fn assert_unharmed(bystander: &mut Client) {
    assert_eq!(bystander.ask("left right").await, json!({"live": [1, 0, 4, 1, 18]}));
}

/// A server started by a shell, after `ulimit` with these arguments.
fn under_ulimit(limit: &str) -> Server {
    let script = format!("ulimit {limit} && exec \"$0\" --port 0");
    Server::spawn(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_tetris")]).env_remove("RUST_LOG"))
}

#[tokio::test]
async fn bad_frames_close_only_their_own_socket_and_log_nothing() {
    let (server, mut bystander) = with_bystander(&[]).await;
    let cases = [
        (frame(TEXT, &[b' '; 1025]), 1009),
        (frame(0x82, &[0; 60_000]), 1009),
        ([frame(0x01, &[b' '; 600]), frame(0x00, &[b' '; 600])].concat(), 1009),
        // Only the header of an exabyte: the refusal does not wait for the rest.
        (vec![TEXT, 0xff, 0x10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], 1009),
        (frame(TEXT, b"\xff\xfe"), 1007),
        (vec![TEXT, 2, b'c', b'w'], 1002),
        (frame(0x83, b"cw"), 1002),
        (frame(0xc1, b"cw"), 1002),
        (frame(0x80, b"cw"), 1002),
    ];
    for (bytes, code) in cases {
        let (mut client, _) = server.play(STILL).await;
        client.0.get_mut().write_all(&bytes).await.unwrap();
        assert_eq!(client.rest().await, (vec![], Some(code)), "{:x?}", &bytes[..2]);
        assert_unharmed(&mut bystander).await;
    }
    server.tcp().await.write_all(b"\x16\x03\x01 not HTTP\r\n\r\n").await.unwrap();
    assert_eq!(server.get("/ws?bad").await.status, 400);
    server.reaches("games", 1).await;
    server.logs("--host").await;
    assert_eq!(server.log().lines().count(), 1, "{}", server.log());
}

#[tokio::test]
async fn a_key_may_come_in_fragments() {
    let (_server, mut client) = with_bystander(&[]).await;
    client.0.get_mut().write_all(&[frame(0x01, b"le"), frame(0x89, b""), frame(0x80, b"ft")].concat()).await.unwrap();
    assert_eq!(client.next().await["live"][2], 3);
}

#[tokio::test]
async fn a_flood_is_answered_key_for_key_until_it_is_closed() {
    let (server, mut bystander) = with_bystander(&["--max-rate", "10"]).await;
    let (mut flooder, _) = server.play(STILL).await;
    let keys = [frame(TEXT, b"left"), frame(TEXT, b"right")].concat().repeat(40_000);
    flooder.0.get_mut().write_all(&keys).await.unwrap();
    assert_unharmed(&mut bystander).await;
    let (replies, code) = flooder.rest().await;
    assert_eq!(code, Some(1008));
    assert!((50_000..51_000).contains(&replies.len()), "{}", replies.len());
    assert!(replies.iter().zip([3, 4].into_iter().cycle()).all(|(reply, x)| reply["live"][2] == x));
    assert_unharmed(&mut bystander).await;
}

#[tokio::test]
async fn the_rate_limit_counts_any_message_and_can_be_lifted() {
    let noise = [frame(0x8a, b""), frame(0x82, b""), frame(TEXT, b"?")].concat().repeat(40_000);
    for (flags, limited) in [(&[][..], true), (&["--max-rate", "0"], false)] {
        let (_server, mut client) = with_bystander(flags).await;
        client.0.get_mut().write_all(&noise).await.unwrap();
        if limited {
            assert_eq!(client.rest().await, (vec![], Some(1008)));
        } else {
            assert_unharmed(&mut client).await;
        }
    }
}

#[tokio::test]
async fn a_flood_is_told_the_flag_even_if_it_never_finishes_a_message() {
    let (server, mut bystander) = with_bystander(&[]).await;
    for flood in [frame(TEXT, b"?").repeat(80_000), [frame(0x01, b""), frame(0x00, b"").repeat(20_000)].concat()] {
        let (mut client, _) = server.play(STILL).await;
        client.0.get_mut().write_all(&flood).await.unwrap();
        let Some(Ok(Message::Close(Some(close)))) = client.0.next().await else { panic!("no close frame") };
        assert!(u16::from(close.code) == 1008 && close.reason.contains("--max-rate"), "{close}");
    }
    assert_unharmed(&mut bystander).await;
}

#[tokio::test]
async fn keys_that_come_with_the_close_frame_are_answered() {
    let (_server, mut client) = with_bystander(&[]).await;
    let last_words = [frame(TEXT, b"left"), frame(0x88, &1000u16.to_be_bytes())].concat();
    client.0.get_mut().write_all(&last_words).await.unwrap();
    assert_eq!(client.rest().await, (vec![json!({"live": [1, 0, 3, 1, 18]})], Some(1000)));
}

#[tokio::test]
async fn an_endless_flood_stops_no_clock_not_even_its_own() {
    let server =
        Server::spawn(crate::harness::tetris(&["-p", "0", "--max-rate", "0"]).env("TOKIO_WORKER_THREADS", "1"));
    let (mut bystander, _) = server.play("tiles=O").await;
    let (mut from_server, mut to_server) = server.play("tiles=O").await.0.0.into_inner().into_split();
    to_server.write_all(&frame(0x01, b"")).await.unwrap();
    let fragments = frame(0x00, b"").repeat(100_000);
    let flood = tokio::spawn(async move { while to_server.write_all(&fragments).await.is_ok() {} });
    for y in 2..5 {
        assert_eq!(bystander.next().await["live"][3], y);
    }
    let mut ticks = [0; 2 * 23];
    timeout(PATIENCE, from_server.read_exact(&mut ticks)).await.unwrap().unwrap();
    assert!(ticks.ends_with(br#"{"live":[1,0,4,3,16]}"#) && !flood.is_finished());
}

#[tokio::test]
async fn a_full_server_says_so_and_recovers() {
    let (server, mut bystander) = with_bystander(&["--max-connections", "2"]).await;
    let second = server.play(STILL).await;
    let refused = server.get("/ws").await;
    assert_eq!((refused.status, refused.header("retry-after")), (503, Some("5")));
    assert_eq!(server.get("/snoop").await.status, 503);
    assert_eq!(
        server.health().await,
        json!({"database": "connected", "games": 2, "watchers": 0, "sockets": 2, "peers": 0})
    );
    server.logs("--max-connections").await;
    assert_eq!(server.log().matches("--max-connections").count(), 1);
    assert_unharmed(&mut bystander).await;
    drop(second);
    eventually("room", async || server.get("/ws").await.status != 503).await;
    assert_unharmed(&mut server.play(STILL).await.0).await;
}

#[tokio::test]
async fn running_out_of_descriptors_is_answered_and_passes() {
    let server = under_ulimit("-n 40");
    let (mut bystander, _) = server.play(STILL).await;
    let mut crowd = Vec::new();
    while let Ok(client) = tokio_tungstenite::client_async("ws://test/ws?gravity=off", server.tcp().await).await {
        crowd.push(client);
    }
    for _ in 0..20 {
        let refused = server.get("/").await;
        assert_eq!((refused.status, refused.header("retry-after")), (503, Some("5")));
    }
    assert_unharmed(&mut bystander).await;
    drop(crowd);
    eventually("room", async || server.get("/").await.status == 200).await;
    server.logs("cannot accept").await;
    assert_eq!(server.log().matches("cannot accept").count(), 1);
}

#[tokio::test]
async fn the_soft_file_limit_is_raised() {
    let server = under_ulimit("-S -n 30");
    let mut crowd = Vec::new();
    for _ in 0..60 {
        crowd.push(server.play(STILL).await);
    }
    assert_eq!(server.health().await["games"], 60);
}

#[tokio::test]
async fn an_unfinished_request_is_dropped_however_it_trickles() {
    let (server, mut bystander) = with_bystander(&[]).await;
    let start = Instant::now();
    let (mut mute, (mut slow, mut trickle)) = (server.tcp().await, server.tcp().await.into_split());
    tokio::spawn(async move {
        let _ = trickle.write_all(b"GET /ws HTTP/1.1\r\n").await;
        while trickle.write_all(b"A: b\r\n").await.is_ok() {
            sleep(Duration::from_millis(700)).await;
        }
    });
    let _ = timeout(PATIENCE, slow.read_to_end(&mut Vec::new())).await.unwrap();
    assert!(start.elapsed().as_secs() >= 9);
    assert_eq!(timeout(PATIENCE, mute.read(&mut [0])).await.unwrap().unwrap(), 0);
    assert_unharmed(&mut bystander).await;
}

#[tokio::test]
async fn a_url_over_8_kib_gets_414() {
    let (server, mut bystander) = with_bystander(&[]).await;
    for (length, status) in [(8192, 426), (8193, 414), (100_000, 414)] {
        assert_eq!(server.get(&format!("/ws?tiles={}", "I".repeat(length - 10))).await.status, status);
    }
    assert_unharmed(&mut bystander).await;
}

#[tokio::test]
async fn a_peer_that_takes_no_data_is_dropped_and_holds_little_memory() {
    let (server, mut bystander) = with_bystander(&["--max-rate", "0"]).await;
    let (mut stuck, _) = server.play(STILL).await;
    let (start, before) = (Instant::now(), server.resident_kib());
    let keys = frame(TEXT, b"cw").repeat(10_000);
    let flood = tokio::spawn(async move { while stuck.0.get_mut().write_all(&keys).await.is_ok() {} });
    eventually("the drop", async || {
        assert_unharmed(&mut bystander).await;
        assert!(server.resident_kib() < before + 1024);
        flood.is_finished()
    })
    .await;
    assert!(start.elapsed().as_secs() >= 10);
    server.reaches("games", 1).await;
}

#[tokio::test]
async fn closed_games_leave_nothing_behind() {
    let (server, mut bystander) = with_bystander(&[]).await;
    let mut churn = async |count| {
        for game in 0..count {
            server.play("extras=on").await.0.send("drop").await;
            // On a slow machine this takes long enough for a bystander that answers no ping to be dropped.
            if game % 500 == 0 {
                assert_unharmed(&mut bystander).await;
            }
        }
        server.reaches("games", 1).await;
        server.resident_kib()
    };
    let (warm, later) = (churn(2000).await, churn(8000).await);
    assert!(later < warm + 400, "{warm} KiB grew to {later} KiB");
    assert_unharmed(&mut bystander).await;
}
