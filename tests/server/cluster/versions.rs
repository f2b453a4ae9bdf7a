//! Servers of other versions on the same broker.

use async_nats::{Message, Subscriber};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::rig::Broker;
use crate::harness::{PATIENCE, Server, eventually};

/// A heartbeat of this version, from a server with the id 99.
const HEARTBEAT: &str = r#"{"v":6,"from":99,"message":"heartbeat"}"#;

async fn next(subscriber: &mut Subscriber) -> Message {
    timeout(PATIENCE, subscriber.next()).await.unwrap().unwrap()
}

/// Publishes the messages, and waits until the server has read them all. It then has one peer more.
async fn publish(broker: &Broker, server: &Server, messages: impl IntoIterator<Item = String>) {
    let client = broker.client().await;
    // Once a heartbeat has come from the server, it has subscribed.
    next(&mut client.subscribe("tetris.all").await.unwrap()).await;
    // One publisher's messages arrive in order, and the server logs in order.
    for text in messages.into_iter().chain(["end".into(), HEARTBEAT.into()]) {
        client.publish("tetris.all", text.into()).await.unwrap();
    }
    client.flush().await.unwrap();
    eventually("the end of the messages", async || server.log().contains("malformed")).await;
    server.reaches("peers", 1).await;
}

#[tokio::test]
async fn other_versions_are_logged_once_each_and_are_never_answered_or_paired() {
    let Some(broker) = Broker::start(&[]) else { return };
    let server = broker.server().await;
    let (mut player, waiting) = server.play("room=r").await;
    assert_eq!(waiting, json!({"waiting": true}));
    let announcement = broker.traffic().await.into_iter().find(|(_, text)| text.contains("waiting")).unwrap().1;
    let announcement: Value = serde_json::from_str(&announcement).unwrap();
    let room = announcement["message"]["waiting"][0].as_str().unwrap();

    let messages = [
        r#"{"v":3,"from":3,"seq":1,"message":"heartbeat"}"#,
        r#"{"v":3,"from":3,"seq":2,"message":{"list_games":{"round":1}}}"#,
        r#"{"v":3,"from":3,"seq":3,"message":{"pairing":{"waiting":[[["r","classic",null,null],"0000000000000000"]]}}}"#,
        // Only the version tells this from a message that would move the player.
        r#"{"v":7,"from":7,"message":{"waiting":["ROOM"]}}"#,
        r#"{"v":7,"from":7,"news":{"of":["another","shape"]}}"#,
    ];
    let client = broker.client().await;
    let mut direct = client.subscribe("tetris.to.*").await.unwrap();
    client.flush().await.unwrap();
    publish(&broker, &server, messages.repeat(3).into_iter().map(|text| text.replace("ROOM", room))).await;

    // The server greets a new peer, so an answer to any earlier message would have come before this.
    assert_eq!(next(&mut direct).await.subject.as_str(), "tetris.to.0000000000000063");
    assert_eq!(server.health().await["peers"], 1);
    let log = server.log();
    assert_eq!(log.matches("ignoring server").count(), 2, "{log}");
    for version in [3, 7] {
        let line = format!("{version:016x}: it speaks cluster version {version} and this server speaks version 6");
        assert!(log.contains(&line), "{log}");
    }

    // The player never left the room, so a newcomer finds them there.
    let (_opponent, first) = server.play("room=r").await;
    assert_eq!([first, player.next().await], [json!({"countdown": 3}), json!({"countdown": 3})]);
}

#[tokio::test]
async fn thousands_of_senders_of_another_version_cause_twenty_lines() {
    let Some(broker) = Broker::start(&[]) else { return };
    let server = broker.server().await;
    publish(&broker, &server, (1000..4000).map(|from| json!({"v": 1, "from": from}).to_string())).await;
    assert_eq!(server.log().matches("ignoring server").count(), 20);
}
