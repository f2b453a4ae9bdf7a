//! Whole games on a plain `/ws`.

use futures_util::SinkExt;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::Instant;
use tungstenite::Message;

use crate::harness::frame;
use crate::harness::{Server, keys};

#[tokio::test]
async fn a_plain_game_starts_at_once_and_ticks() {
    let server = Server::start(&["--tiles", "O,I"]);
    let mut client = server.connect("/ws").await;
    assert_eq!(client.next().await, json!({"live": [1, 0, 4, 1, 18], "next": 2, "board": vec![0; 20]}));
    assert_eq!(client.next().await, json!({"live": [1, 0, 4, 2, 17]}));
}

#[tokio::test]
async fn a_whole_game_clears_rows_ends_and_closes() {
    let server = Server::start(&[]);
    let (mut client, _) = server.play("tiles=O&gravity=off").await;
    assert_eq!(keys(&client.ask("left left left left").await), "live");
    let lock = client.ask("drop left left drop drop right right drop").await;
    assert_eq!((keys(&lock).as_str(), &lock["board"][19]), ("board live next", &json!(0o1111111100)));
    assert_eq!(client.ask("right right right right drop").await["board"], json!(vec![0; 20]));

    assert_eq!(keys(&client.ask(&["drop"; 9].join(" ")).await), "board live next");
    assert_eq!(
        server.health().await,
        json!({"database": "connected", "games": 1, "watchers": 0, "sockets": 1, "peers": 0})
    );
    let before_the_end = Instant::now();
    assert_eq!(
        client.ask("drop").await,
        json!({"live": [1, 0, 4, 1, 0], "next": 1, "board": vec![0o110000; 20], "event": "gameover"})
    );
    assert_eq!(server.health().await["games"], 0);

    client.send("left").await;
    assert_eq!(client.rest().await, (vec![], Some(1000)));
    assert!(before_the_end.elapsed().as_secs() >= 10);
}

#[tokio::test]
async fn what_is_not_a_key_is_ignored() {
    let server = Server::start(&[]);
    let (mut client, _) = server.play("tiles=T&gravity=off").await;
    for text in ["", "up", "hold", "pause", "left right", &"x".repeat(1024)] {
        client.send(text).await;
    }
    client.0.send(Message::binary(&b"left"[..])).await.unwrap();
    assert_eq!(client.ask("\tCW\n").await, json!({"live": [3, 1, 4, 2, 17]}));
}

#[tokio::test]
async fn the_tiles_flag_is_one_list_for_all_games() {
    let server = Server::start(&["--tiles", "1,2,3,4,5,6,7"]);
    let (mut first, start) = server.play("").await;
    assert_eq!((&start["live"][0], &start["next"]), (&json!(1), &json!(2)));
    first.send("drop").await;
    assert_eq!(first.until("next").await["next"], 3);

    // None of these draws from the list.
    assert_eq!(server.get("/ws").await.status, 426);
    server.play("tiles=Z").await;
    server.play("seed=1").await;

    let (_, start) = server.play("").await;
    assert_eq!((&start["live"][0], &start["next"]), (&json!(4), &json!(5)));
}

#[tokio::test]
async fn keys_sent_together_are_answered_in_order() {
    let server = Server::start(&[]);
    let (mut client, _) = server.play("tiles=I&gravity=off").await;
    for key in ["left", "right"].repeat(500) {
        client.0.feed(Message::text(key)).await.unwrap();
    }
    client.0.flush().await.unwrap();
    for x in [3, 4].repeat(500) {
        assert_eq!(client.next().await["live"][2], x);
    }
}

#[tokio::test]
async fn a_close_is_answered_and_ends_the_game() {
    let server = Server::start(&[]);
    let (mut client, _) = server.play("gravity=off").await;
    client.0.close(Some(tungstenite::protocol::CloseFrame { code: 1000.into(), reason: "".into() })).await.unwrap();
    assert_eq!(client.rest().await, (vec![], Some(1000)));
    server.reaches("games", 0).await;
}

#[tokio::test]
async fn keys_are_answered_even_if_the_client_then_stops_writing() {
    let server = Server::start(&[]);
    let mut tcp = server.tcp().await;
    let request = "GET /ws?tiles=O&gravity=off HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
    tcp.write_all(&[request.as_bytes(), &frame(0x81, b"left")].concat()).await.unwrap();
    let mut received = vec![0];
    tcp.read_exact(&mut received).await.unwrap();
    tcp.write_all(&frame(0x81, b"left")).await.unwrap();
    tcp.shutdown().await.unwrap();
    tcp.read_to_end(&mut received).await.unwrap();
    assert!(received.ends_with(br#"{"live":[1,0,2,1,18]}"#));
}
