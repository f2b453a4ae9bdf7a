//! Rounds and series, as scripts play them.

use std::io::Write;
use std::process::Stdio;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Party, drop_out, ending};
use crate::harness::{Client, Server, eventually, keys, tetris};
use crate::solver::Solver;

/// As a course bot does, it reads only `live`, `next`, `board` and `event`. It drops its first pieces.
async fn play_as_course_bot(mut client: Client, mut drops: usize) -> (Value, Value) {
    let mut first = Value::Null;
    loop {
        let message = client.next().await;
        if let Some(event) = message.get("event") {
            return (json!([first["live"], first["next"]]), event.clone());
        }
        if message.get("next").is_some() {
            assert_eq!(keys(&message), "board live next");
            first = if first.is_null() { message } else { first };
            if drops > 0 {
                drops -= 1;
                client.send("drop").await;
            }
        }
    }
}

#[tokio::test]
async fn course_bots_play_a_series_and_each_round_deals_the_next_seed() {
    let server = Server::start(&[]);
    let party = Party::create(&server, json!({"wins": 2, "seed": u64::MAX})).await;
    for (seed, winner, wins, in_all) in [(u64::MAX, Value::Null, 1, 1), (0, json!("Ada"), 2, 2), (1, Value::Null, 1, 3)]
    {
        let (ada, bob) = (party.enter(&server, "Ada").await, party.enter(&server, "bob").await);
        let (ada, bob) = tokio::join!(play_as_course_bot(ada, 0), play_as_course_bot(bob, 99));
        let alone = server.play(&format!("seed={seed}")).await.1;
        let deal = json!([alone["live"], alone["next"]]);
        assert_eq!([ada, bob], [(deal.clone(), json!("win")), (deal, json!("gameover"))]);
        let summary = party.summary(&server).await;
        let ada = json!({"name": "Ada", "wins": wins, "rounds_won": in_all, "ready": false, "playing": false});
        assert_eq!((&summary["winner"], &summary["members"][0]), (&winner, &ada));
    }
    assert_eq!(party.summary(&server).await["rounds"][2]["places"], json!(["Ada", "bob"]));
}

#[tokio::test]
async fn attacks_go_round_the_living_and_other_shows_the_next_target() {
    let server = Server::start(&[]);
    let party = Party::create(&server, json!({"players": 4, "seed": 3})).await;
    let mut players = Vec::new();
    for name in ["a&extras=on", "b", "c", "d"] {
        players.push(party.enter(&server, name).await);
    }
    let [a, b, c, d] = &mut players[..] else { unreachable!() };
    let mut solver = Solver::new(a.until("live").await);
    assert_eq!(a.until("other").await["other"]["name"], "b");
    c.until("live").await;
    assert_eq!(drop_out(c).await, json!(["gameover", 4]));
    let _latecomer = party.enter(&server, "c").await;

    let mut sent = [0, 0];
    for (turn, next) in [(0, "d"), (1, "b"), (0, "d")] {
        sent[turn] += solver.clear_rows(a).await;
        let receiver = if turn == 0 { &mut *b } else { &mut *d };
        assert_eq!(receiver.until("incoming").await["incoming"], sent[turn]);
        while a.until("other").await["other"]["name"] != next {}
    }
    assert_eq!(party.column(&server, "playing").await, json!([true, true, false, true]));
    assert_eq!(party.column(&server, "ready").await, json!([false, false, true, false]));
    d.0.close(None).await.unwrap();
    assert_eq!(drop_out(b).await[0], "gameover");
    assert_eq!(ending(a).await, json!(["win", 1]));
    assert_eq!(party.summary(&server).await["rounds"][0]["places"][3], "c");
}

#[tokio::test]
async fn thirty_who_top_out_at_once_have_one_winner_and_one_replay_file() {
    let server = Server::start(&[]);
    let party = Party::create(&server, json!({"players": 30, "rules": "srs"})).await;
    let play = async |number| {
        let mut client = party.enter(&server, &format!("p{number}")).await;
        client.until("queue").await;
        drop_out(&mut client).await
    };
    let endings = join_all((0..30).map(play)).await;
    let round = party.summary(&server).await["rounds"][0].take();
    for (number, ending) in endings.iter().enumerate() {
        let place = ending[1].as_u64().unwrap() as usize;
        assert_eq!(ending[0], if place == 1 { "win" } else { "gameover" });
        assert_eq!(round["places"][place - 1], format!("p{number}"));
    }
    let file = server.json(&format!("/api/games/{}", round["replay"].as_str().unwrap())).await;
    assert_eq!(file["games"].as_array().unwrap().len(), 30);
    for game in file["games"].as_array().unwrap() {
        assert_eq!(game["result"]["event"] == "win", game["name"] == round["places"][0]);
        assert_eq!(replay_status(&file, &game["id"]), 0, "{game}");
    }
}

fn replay_status(file: &Value, id: &Value) -> i32 {
    let mut command = tetris(&["replay", "-", "--game", id.as_str().unwrap()]);
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(file.to_string().as_bytes()).unwrap();
    process.wait().unwrap().code().unwrap()
}

#[tokio::test]
async fn a_lagging_player_is_placed_by_time_played_and_the_winner_may_have_topped_out() {
    let server = Server::start(&[]);
    let party = Party::create(&server, json!({})).await;
    let (mut prompt, mut lagging) =
        (party.enter(&server, "prompt").await, party.enter(&server, "lagging&timed=on").await);
    tokio::join!(prompt.until("live"), lagging.until("live"));
    prompt.until("live").await;
    for _ in 0..30 {
        prompt.send("drop").await;
    }
    eventually("the top-out", async || party.column(&server, "playing").await[0] == false).await;
    lagging.send(&"drop@1 ".repeat(30)).await;
    assert_eq!([ending(&mut prompt).await, ending(&mut lagging).await], [json!(["win", 1]), json!(["gameover", 2])]);

    let id = party.summary(&server).await["rounds"][0]["replay"].take();
    let mut file = server.json(&format!("/api/games/{}", id.as_str().unwrap())).await;
    assert_eq!(replay_status(&file, &id), 0);
    file["games"].as_array_mut().unwrap().iter_mut().for_each(|game| game["result"]["event"] = json!("win"));
    assert_eq!(replay_status(&file, &id), 1);
}

#[tokio::test]
async fn a_partys_pace_binds_its_players() {
    let server = Server::start(&[]);
    let party = Party::create(&server, json!({"pace": 4})).await;
    let (mut fast, _idle) = (party.enter(&server, "fast").await, party.enter(&server, "idle").await);
    fast.until("live").await;
    let start = Instant::now();
    for _ in 0..4 {
        fast.send("drop").await;
    }
    for _ in 0..4 {
        fast.until("board").await;
    }
    assert!(start.elapsed().as_millis() >= 749);
}
