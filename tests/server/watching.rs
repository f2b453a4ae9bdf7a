//! `/snoop`.

use futures_util::SinkExt;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tungstenite::Message;

use crate::harness::{Server, frame, keys};

const STILL: &str = "tiles=IO&gravity=off&extras=on";

#[tokio::test]
async fn running_games_are_listed_newest_first() {
    let server = Server::start(&[]);
    let mut watcher = server.connect("/snoop").await;
    assert_eq!(watcher.ask("?").await, json!({"alive": []}));
    let (mut old, first) = server.play("tiles=I&gravity=off&extras=on").await;
    let (_new, second) = server.play(STILL).await;
    let _waiting = server.play("room=secret").await;
    assert_eq!(watcher.ask("?\n").await, json!({"alive": [second["id"], first["id"]]}));
    assert_eq!(
        server.health().await,
        json!({"database": "connected", "games": 2, "watchers": 1, "sockets": 4, "peers": 0})
    );

    old.ask("drop drop drop drop drop").await;
    assert_eq!(watcher.ask("?").await, json!({"alive": [second["id"]]}));
    drop(watcher);
    server.reaches("watchers", 0).await;
}

#[tokio::test]
async fn a_watcher_gets_the_whole_state_and_then_what_the_player_gets() {
    let server = Server::start(&[]);
    let (mut player, first) = server.play("tiles=I&gravity=off&extras=on&board=XXXX.XXXXX").await;
    let (mut watcher, whole) = server.watch(&first["id"]).await;
    assert_eq!(whole, first);
    for key in ["left", "pause", "resume", "right", "drop", "drop", "drop", "drop", "drop"] {
        assert_eq!(player.ask(key).await, watcher.next().await, "{key}");
    }
    assert!(watcher.ask(first["id"].as_str().unwrap()).await["error"].is_string(), "the game should be over");
}

#[tokio::test]
async fn a_plain_game_is_watched_with_extras_and_notices_nothing() {
    let server = Server::start(&[]);
    let (mut player, _) = server.play("tiles=I&gravity=off&board=XXXX.XXXXX").await;
    player.ask("drop").await;
    let id = server.connect("/snoop").await.ask("?").await["alive"][0].clone();
    let (mut watcher, whole) = server.watch(&id).await;
    assert_eq!((keys(&whole).as_str(), &whole["score"]), ("board id lines live next score", &json!(100)));
    assert_eq!(keys(&player.ask("drop").await), "board live next");
    assert_eq!(keys(&watcher.next().await), "board lines live next score");
    drop(player);
    assert_eq!(watcher.next().await, json!({"event": "left"}));
}

#[tokio::test]
async fn only_another_id_changes_the_watched_game() {
    let server = Server::start(&[]);
    let ((mut one, first), (mut other, second)) = (server.play(STILL).await, server.play(STILL).await);
    let (mut watcher, _) = server.watch(&first["id"]).await;
    for text in ["", "drop", "0123456789abcdef", "\"?\"", "{}"] {
        assert_eq!(keys(&watcher.ask(text).await), "error", "{text}");
    }
    watcher.0.send(Message::binary(&b"?"[..])).await.unwrap();
    assert_eq!(keys(&watcher.next().await), "error");
    watcher.ask("?").await;
    assert_eq!(one.ask("left").await, watcher.next().await);

    assert_eq!(watcher.ask(&second["id"].to_string()).await, second);
    one.ask("left").await;
    assert_eq!(other.ask("right").await, watcher.next().await);
    // The first game has stopped publishing, and must start again from where it now is.
    one.ask("left").await;
    assert_eq!(watcher.ask(first["id"].as_str().unwrap()).await["live"][2], 1);
}

#[tokio::test]
async fn a_watcher_that_stops_reading_slows_nobody_and_ends_on_the_right_state() {
    let server = Server::start(&[]);
    let mut crowd = Vec::new();
    for _ in 0..200 {
        crowd.push(server.play(STILL).await);
    }
    let (mut player, first) = server.play(STILL).await;
    let (mut slow, _) = server.watch(&first["id"]).await;
    let (mut quick, _) = server.watch(&first["id"]).await;
    // Far more in lists than the kernel will hold, so the server must really stop sending.
    slow.0.get_mut().write_all(&frame(0x81, b"?").repeat(2000)).await.unwrap();
    for _ in 0..30 {
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        for key in ["left", "right"] {
            assert_eq!(player.ask(key).await, quick.next().await);
        }
    }
    let last = player.ask("left left drop").await;
    drop(player);

    let (mut state, mut updates) = (json!({}), 0);
    while state.get("event").is_none() {
        let message = slow.next().await;
        updates += usize::from(message.get("alive").is_none());
        state.as_object_mut().unwrap().extend(message.as_object().unwrap().clone());
    }
    assert_eq!((&state["board"], &state["live"], &state["event"]), (&last["board"], &last["live"], &json!("left")));
    assert!(updates < 60, "nothing was skipped");
}
