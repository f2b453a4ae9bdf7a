//! Several servers on a real broker, while all is well.

mod brokers;
mod failures;
mod parties;
mod pipes;
mod rejoining;
pub mod rig;
mod versions;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Client, Server, eventually, keys};
use crate::solver::Solver;
use crate::versus::{start_match, top_out};
use rig::{Broker, Condition, Relay, joined};

const STILL: &str = "tiles=I&gravity=off&extras=on";

/// Waits until `server` lists the game, and then watches it.
async fn watch_remote(server: &Server, id: &Value) -> (Client, Value) {
    let mut lister = server.connect("/snoop").await;
    eventually("the game in the list", async || lister.ask("?").await["alive"].as_array().unwrap().contains(id)).await;
    server.watch(id).await
}

#[tokio::test]
async fn a_match_crosses_servers_under_either_ruleset_and_a_third_watches() {
    let Some(broker) = Broker::start(&[]) else { return };
    let relay = Relay::to(&broker).await;
    relay.set(Condition::Delayed(Duration::from_millis(50)));
    let (one, two, three) = (broker.server().await, joined(relay.port).await, broker.server().await);
    for rules in ["classic", "srs"] {
        let [(mut a, first), (mut b, second)] =
            start_match([&one, &two], &format!("room=r&extras=on&rules={rules}")).await;
        assert_eq!(
            (&first["live"], &first["next"], &first["queue"]),
            (&second["live"], &second["next"], &second["queue"])
        );
        assert_eq!(b.until("other").await["other"]["id"], first["id"]);
        let (mut watcher, whole) = watch_remote(&three, &second["id"]).await;
        assert_eq!(whole["opponent"], first["id"]);
        if rules == "classic" {
            let sent = Solver::new(first).clear_rows(&mut a).await;
            assert_eq!(
                [b.until("incoming").await["incoming"].take(), watcher.until("incoming").await["incoming"].take()],
                [sent; 2]
            );
        }
        assert_eq!(top_out(&mut a).await["event"], "gameover");
        assert_eq!(b.until("event").await, json!({"event": "win"}));
        assert_eq!(watcher.until("event").await["event"], "win");
    }
}

#[tokio::test]
async fn players_on_different_servers_meet_if_their_terms_allow_it() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    // Either server may have the lower id, so each room has its mirror image.
    let rooms = [("a", [&one, &two]), ("b", [&two, &one])].map(async |(room, [here, there])| {
        let query = format!("/ws?room={room}&rules=srs");
        let league = here.connect(&format!("{query}&terms=league")).await;
        let plain = here.connect(&format!("{query}&terms=plain")).await;
        let mut third = there.connect(&query).await;
        third.until("countdown").await;
        let mut players = [league, plain, third, there.connect(&query).await];
        let firsts = join_all(players.iter_mut().map(|player| player.until("live"))).await;
        let are_league: Vec<_> = firsts.iter().map(|first| first["terms"] == "league").collect();
        assert!(matches!(are_league[..], [true, false, true, false] | [true, false, false, true]), "{firsts:?}");
        players
    });
    join_all(rooms).await;
}

#[tokio::test]
async fn leaving_is_seen_across_servers_at_every_stage() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    let (mut stayer, _) = one.play("room=r").await;
    for (stage, told) in [("countdown", json!({"waiting": true})), ("live", json!({"event": "opponent-left"}))] {
        let (mut leaver, _) = two.play("room=r").await;
        leaver.until(stage).await;
        stayer.until(stage).await;
        drop(leaver);
        assert_eq!(stayer.until(&keys(&told)).await, told);
    }
}

#[tokio::test]
async fn only_watched_games_reach_the_broker() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    let only_heartbeats = async || broker.traffic().await.iter().all(|(_, text)| text.contains("heartbeat"));
    let (_older, older) = two.play(STILL).await;
    let (mut player, first) = one.play("extras=on&tiles=O").await;
    assert!(only_heartbeats().await);

    player.send("pause").await;
    player.until("paused").await;
    let (mut watcher, whole) = watch_remote(&two, &first["id"]).await;
    assert_eq!(whole["paused"], true);
    assert_eq!(watcher.ask("?").await, json!({"alive": [first["id"], older["id"]]}));
    assert_eq!(keys(&watcher.ask("0123456789abcdef").await), "error");
    assert_eq!(player.ask("resume").await, watcher.next().await);
    assert!(!only_heartbeats().await);

    drop(watcher);
    eventually("silence", only_heartbeats).await;
    let (mut watcher, _) = two.watch(&first["id"]).await;
    drop(player);
    assert_eq!(watcher.until("event").await["event"], "left");
}

#[tokio::test]
async fn two_hundred_players_in_one_room_on_three_servers_each_play_one_match() {
    let Some(broker) = Broker::start(&[]) else { return };
    let servers = [broker.server().await, broker.server().await, broker.server().await];
    let play = async |place: usize| {
        let mut client = servers[place % 3].connect("/ws?room=crowd&extras=on").await;
        let (id, other) = (client.until("live").await["id"].take(), client.until("other").await["other"].take());
        assert_eq!(other["opponent"], id);
        (id.to_string(), (other["id"].to_string(), top_out(&mut client).await["event"].take()))
    };
    let results: HashMap<_, _> = join_all((0..200).map(&play)).await.into_iter().collect();
    assert_eq!(results.len(), 200);
    for (id, (opponent, event)) in &results {
        let (their_opponent, their_event) = &results[opponent];
        assert_eq!(their_opponent, id);
        assert!(event == "gameover" || (event == "win" && their_event == "gameover"), "{event} and {their_event}");
    }
}

#[tokio::test]
async fn unreadable_messages_are_logged_and_skipped() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    let [(mut a, _), (mut b, _)] = start_match([&one, &two], "room=r").await;
    let (traffic, client) = (broker.traffic().await, broker.client().await);
    assert!(traffic.iter().any(|(subject, _)| subject.starts_with("tetris.to.")));
    let senders = traffic.iter().filter_map(|(_, text)| serde_json::from_str::<Value>(text).ok());
    let senders: HashSet<_> = senders.map(|message| message["from"].clone()).collect();
    for ((subject, text), from) in traffic.iter().flat_map(|message| senders.iter().map(move |from| (message, from))) {
        let future_goodbye = json!({"v": 99, "from": from, "message": "goodbye"}).to_string();
        let start = text.chars().take(3).collect();
        for payload in [future_goodbye, start, r#"{"v":1}"#.into(), "[".repeat(9999), String::new()] {
            client.publish(subject.clone(), payload.into()).await.unwrap();
        }
    }
    client.flush().await.unwrap();
    // One line for the other server's id, and one for this server's own.
    eventually("the version", async || one.log().matches("cluster version 99").count() == 2).await;
    eventually("the malformed ones", async || one.log().matches("malformed").count() == 1).await;
    top_out(&mut a).await;
    assert_eq!(b.until("event").await["event"], "win");
}

#[tokio::test]
async fn a_watched_game_flows_while_lists_are_gathered() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    one.reaches("peers", 1).await;
    assert_eq!([one.metric("tetris_broker_connected").await, one.metric("tetris_peers").await], [1.0, 1.0]);
    let (mut player, first) = one.play(STILL).await;
    let (mut watcher, _) = one.watch(&first["id"]).await;
    // Each round of lists now waits for a server that does not answer.
    two.signal("STOP");
    let (mut lists, mut most_waiting) = (0, 0);
    for (key, asked) in ["left", "right"].repeat(30).into_iter().zip(1..) {
        watcher.send("?").await;
        let moved = player.ask(key).await;
        while let message = watcher.next().await
            && message != moved
        {
            assert_eq!(keys(&message), "alive");
            lists += 1;
        }
        most_waiting = most_waiting.max(asked - lists);
    }
    assert!(most_waiting > 1, "each move waited for the list before it");
    for _ in lists..60 {
        assert_eq!(watcher.next().await, json!({"alive": [first["id"]]}));
    }
}

#[tokio::test]
async fn a_match_across_servers_ends_properly_on_one_that_drains() {
    let drain = async |index: usize| {
        let Some(broker) = Broker::start(&[]) else { return };
        let mut servers = broker.home_and_edge(broker.port, &["--drain", "60"]).await;
        let [(mut a, _), (mut b, _)] = start_match([&servers[index], &servers[1 - index]], "room=r").await;
        servers[index].signal("TERM");
        servers[index].reaches("draining", true).await;
        assert_eq!(top_out(&mut a).await["event"], "gameover");
        assert_eq!(b.until("event").await["event"], "win");
        eventually("the exit", async || servers[index].process.try_wait().unwrap().is_some()).await;
        assert_eq!(servers[index].process.wait().unwrap().code(), Some(0));
    };
    tokio::join!(drain(0), drain(1));
}
