//! A replay gives the messages that the player got.

use std::time::Duration;

use futures_util::future::{join, join_all};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{column, drop_all, id, result};
use crate::cluster::rig::Broker;
use crate::harness::{Client, Server, eventually, tetris};
use crate::postgres::Postgres;
use crate::replay::replay;
use crate::solver::Solver;
use crate::versus::start_match;

/// Presses the keys a moment apart, then drops to the end. Returns every message about the player's own game.
async fn play(mut client: Client, first: Value, keys: &str) -> Vec<Value> {
    for key in keys.split(' ') {
        client.send(key).await;
        sleep(Duration::from_millis(130)).await;
    }
    for _ in 0..40 {
        client.send("drop").await;
    }
    let mut got = vec![first];
    while got.last().unwrap().get("event").is_none() {
        got.extend(Some(client.next().await).filter(|message| message.get("other").is_none()));
    }
    got
}

/// Fails unless the file's inputs lead to its result.
async fn replayed(server: &Server, id: &str) -> Vec<Value> {
    result(server, id).await;
    let (status, printed, said) =
        replay(&["-", "--game", id], server.download(&format!("/api/games/{id}")).await.body.as_bytes());
    assert_eq!(status, 0, "{said}");
    let mut messages: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    messages.iter_mut().for_each(|message| drop(message.as_object_mut().unwrap().remove("t")));
    messages
}

#[tokio::test]
async fn with_gravity_pauses_and_shared_tiles_on_a_server_that_stalls() {
    let server = Server::start(&["--tiles", "IOTLJSZTL"]);
    let keys = "left cw drop hold pause left resume right right flip drop down left left left left left ccw drop";
    let queries = ["", "", "", "seed=3", "rules=srs", "rules=srs&level=19", "rules=srs&hold=T&board=XXXX..XXXX"];
    let games = join_all(queries.map(async |query| {
        let (client, first) = server.play(&format!("record=on&{query}")).await;
        play(client, first, keys).await
    }));
    let stall = async {
        sleep(Duration::from_millis(900)).await;
        server.signal("STOP");
        sleep(Duration::from_millis(700)).await;
        server.signal("CONT");
    };
    for got in join(games, stall).await.0 {
        assert_eq!(replayed(&server, &id(&got[0])).await, got);
    }
}

#[tokio::test]
async fn record_all_changes_nothing_on_the_wire_and_logs_the_address() {
    let recording = Server::spawn(tetris(&["-p", "0", "--record-all"]).env("RUST_LOG", "debug"));
    let other = Server::start(&[]);
    let [got, plain] = [&recording, &other].map(async |server| {
        let (client, first) = server.play("seed=1&gravity=off&name=ada").await;
        play(client, first, "hold pause left").await
    });
    assert_eq!(got.await, plain.await);
    eventually("the game", async || !column(&recording, "/api/games", "id").await.is_empty()).await;
    let id = id(&recording.json("/api/games").await["games"][0]);
    recording.logs(&format!("http://127.0.0.1:{}/replay?game={id}&view=inputs", recording.port)).await;
    // The rules ignored `hold`. `pause` is no key of a plain game, and would pause the replay.
    let inputs = &recording.json(&format!("/api/games/{id}")).await["games"][0]["inputs"];
    assert_eq!(json!([inputs[0][1], inputs[1][1], inputs[2][1]]), json!(["hold", "left", "drop"]));
}

#[tokio::test]
async fn only_a_recorded_game_in_which_something_happened_is_kept() {
    let server = Server::start(&[]);
    drop(server.play("record=on&gravity=off").await);
    drop_all(&mut server.play("extras=on&name=ada").await.0).await;
    let (mut client, first) = server.play("record=on&gravity=off").await;
    client.ask("left").await;
    drop(client);
    assert_eq!(result(&server, &id(&first)).await["event"], "left");
    assert_eq!(column(&server, "/api/games", "id").await, [first["id"].clone()]);
    assert_eq!(replayed(&server, &id(&first)).await.len(), 2);
}

/// One player attacks and wins. The other, who is timed or not, takes the rows and tops out.
async fn duel([one, two]: [&Server; 2], timed: &str) {
    let ((mut ada, ada_first), (mut bob, bob_first)) =
        join(start(one, "name=Ada"), start(two, &format!("name=Bob&timed={timed}"))).await;
    assert_eq!(bob.until("other").await["other"]["name"], "Ada");
    assert_eq!(two.watch(&bob_first["id"]).await.1["name"], "Bob");
    Solver::new(ada_first.clone()).clear_rows(&mut ada).await;
    let got = if timed == "on" {
        let arrives = bob.until("arriving").await["arriving"][0][0].clone();
        bob.send(&format!("@{arrives}")).await;
        drop_all(&mut bob).await
    } else {
        let got = play(bob, bob_first.clone(), "left left").await;
        assert_eq!(replayed(one, &id(&bob_first)).await, got);
        got.last().unwrap().clone()
    };
    assert_eq!(ada.until("event").await["event"], "win");
    assert_eq!(replayed(two, &id(&ada_first)).await.last().unwrap()["event"], "win");
    let messages = replayed(one, &id(&bob_first)).await;
    assert!(messages.iter().any(|message| message["incoming"].as_u64() > Some(0)));
    assert_eq!(messages.iter().rfind(|message| message.get("board").is_some()).unwrap()["board"], got["board"]);

    let file = one.json(&format!("/api/games/{}", id(&ada_first))).await;
    assert_eq!(
        (file["games"].as_array().unwrap().len(), &file),
        (2, &two.json(&format!("/api/games/{}", id(&bob_first))).await)
    );
    let winner = result(two, &id(&ada_first)).await;
    assert!(winner["opponents"] == json!(["Bob"]) && winner["attack"].as_u64() > Some(0), "{winner}");
    let loser = result(one, &id(&bob_first)).await;
    assert_eq!((&winner["place"], &loser["place"], &winner["match"]), (&json!(1), &json!(2), &loser["match"]));
}

async fn start(server: &Server, query: &str) -> (Client, Value) {
    let mut client = server.connect(&format!("/ws?room=r&extras=on&{query}")).await;
    let first = client.until("live").await;
    (client, first)
}

#[tokio::test]
async fn a_match_is_one_file_that_has_the_rows_of_a_timed_player() {
    let server = Server::start(&[]);
    duel([&server; 2], "on").await;
}

#[tokio::test]
async fn a_match_across_two_servers_is_one_replay_with_one_winner() {
    let (Some(broker), Some(postgres)) = (Broker::start(&[]), Postgres::start()) else { return };
    let flags = ["--nats", &format!("nats://127.0.0.1:{}", broker.port), "--database", &postgres.url()];
    let (one, two) = (Server::start(&flags), Server::start(&flags));
    duel([&one, &two], "off").await;
    assert_eq!(column(&one, "/api/games", "event").await.len(), 2);
    assert!(!one.log().contains("its own results"));
    let alone = broker.server().await;
    alone.logs("its own results").await;
}

#[tokio::test]
async fn a_shutdown_keeps_the_games_that_it_ends() {
    let folder = crate::folder::Folder::create();
    let flags = ["--database", &folder.path("results.db")];
    let mut server = Server::start(&flags);
    let _players = start_match([&server; 2], "room=r").await;
    let mut solo = server.play("record=on&gravity=off").await.0;
    solo.ask("drop").await;
    // This one waits for its player to come back.
    server.play("record=on&timed=on").await.0.ask("drop@5").await;
    server.reaches("sockets", 3).await;
    server.signal("TERM");
    assert!(server.process.wait().unwrap().success());
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
    let server = Server::start(&flags);
    assert_eq!(column(&server, "/api/games", "event").await, ["aborted"; 4]);
    assert!(column(&server, "/api/games", "place").await.iter().all(Value::is_null));
    for id in column(&server, "/api/games", "id").await {
        replayed(&server, id.as_str().unwrap()).await;
    }
}
