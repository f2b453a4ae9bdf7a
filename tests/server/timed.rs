//! `timed=on` and `rejoin`, as a script uses them.

use std::io::Read;

use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tungstenite::Message;
use tungstenite::protocol::CloseFrame;

use crate::harness::{Client, Server, eventually, keys, tetris};
use crate::parties::Party;
use crate::versus::top_out;

const STILL: &str = "timed=on&tiles=O&gravity=off";

pub fn rejoin(first: &Value) -> String {
    format!("rejoin={}", first["token"].as_str().unwrap())
}

async fn tell(client: &mut Client, frame: &str) -> Value {
    client.send(frame).await;
    client.until("ack").await
}

#[tokio::test]
async fn a_sprint_takes_the_time_of_its_stamps_and_spends_its_token() {
    let server = Server::start(&[]);
    let (mut client, first) = server.play("timed=on&rules=srs&tiles=O&goal=2&board=XXX..XXXXX/XXX..XXXXX").await;
    assert_eq!(first["setup"], "rules=srs&tiles=O&goal=2&board=OOO..OOOOO/OOO..OOOOO");
    assert_eq!(keys(&tell(&mut client, "junk left@x LEFT@120 @300").await), "ack at clock");
    let last = tell(&mut client, "drop@777 drop@800").await;
    assert_eq!([&last["event"], &last["ms"], &last["lines"]], [&json!("finished"), &json!(777), &json!(2)]);

    let spent = server.get(&format!("/ws?{}", rejoin(&first))).await;
    assert_eq!((spent.status, spent.header("tetris-event")), (410, Some("finished")));
    assert!(spent.body.contains("spent"));
}

#[tokio::test]
async fn a_replay_names_the_words_and_binary_frames_that_were_no_keys() {
    let server = Server::start(&[]);
    for timed in ["on", "off"] {
        let (mut client, first) = server.play(&format!("record=on&timed={timed}")).await;
        client.send("rotate").await;
        client.0.send(Message::binary("left")).await.unwrap();
        top_out(&mut client).await;
        let file = server.json(&format!("/api/games/{}", first["id"].as_str().unwrap())).await;
        assert_eq!(file["games"][0]["ignored"], json!({"count": 2, "words": ["rotate", "(binary)"]}));
    }
}

#[tokio::test]
async fn every_wrong_token_gets_the_same_refusal() {
    let server = Server::start(&[]);
    let (_client, first) = server.play(STILL).await;
    for token in ["", "x", "%0Aforged", &"0".repeat(32), first["id"].as_str().unwrap(), &rejoin(&first)[7..38]] {
        let refusal = server.get(&format!("/ws?rejoin={token}")).await;
        assert_eq!((refusal.status, refusal.body.as_str()), (404, "this token is unknown: no game waits for it\n"));
    }
}

#[tokio::test]
async fn a_rejoin_closes_the_older_socket_and_only_a_close_other_than_1001_ends_the_game() {
    let server = Server::start(&["--max-connections", "1", "--max-per-address", "1"]);
    let (mut old, first) = server.play(STILL).await;
    tell(&mut old, "left@1").await;
    let (mut new, whole) = server.play(&format!("{STILL}&{}", rejoin(&first))).await;
    assert_eq!([&whole["ack"], &whole["live"][2], &whole["id"]], [&json!(1), &json!(3), &first["id"]]);
    assert_eq!(old.rest().await, (vec![], Some(4000)));
    assert_eq!(tell(&mut new, "left@2").await["ack"], 2);
    drop(old);
    new.0.close(Some(CloseFrame { code: 1001.into(), reason: "".into() })).await.unwrap();
    server.reaches("sockets", 0).await;
    let (mut new, whole) = server.play(&rejoin(&first)).await;
    assert_eq!(whole["ack"], 2);
    new.0.close(None).await.unwrap();
    server.reaches("games", 0).await;
    assert_eq!(server.get(&format!("/ws?{}", rejoin(&first))).await.status, 410);
}

/// Rejoins many times at once. All but one of those sockets must then be closed with 4000.
pub async fn rejoin_at_once(server: &Server, first: &Value, count: usize) -> Vec<Client> {
    let path = format!("/ws?{}", rejoin(first));
    let mut clients = join_all((0..count).map(|_| server.connect(&path))).await;
    let codes: FuturesUnordered<_> = clients.iter_mut().map(async |client| client.rest().await.1).collect();
    assert_eq!(codes.take(count - 1).collect::<Vec<_>>().await, vec![Some(4000); count - 1]);
    clients
}

#[tokio::test]
async fn of_many_rejoins_at_once_each_replaced_socket_is_told_so_and_counted() {
    let server = Server::start(&[]);
    let (_client, first) = server.play(STILL).await;
    let mut held = Vec::new();
    for count in [3, 3, 3, 3, 3, 3, 3, 3, 26] {
        held.push(rejoin_at_once(&server, &first, count).await);
    }
    let replaced = r#"tetris_closes_total{reason="replaced"}"#;
    eventually("all of them counted", async || server.metric(replaced).await == 50.0).await;
    assert!(server.health().await["sockets"].as_u64() < Some(20), "few may wait for their client to hang up");
}

#[tokio::test]
async fn a_waiting_game_gives_way_to_no_request_that_is_refused() {
    let server = Server::start(&["--max-connections", "2", "--max-per-address", "1", "--trusted-proxy", "127.0.0.1"]);
    let party = Party::create(&server, json!({})).await;
    let first = server.play(STILL).await.1;
    server.reaches("sockets", 0).await;
    let _other = server.play("gravity=off").await;
    let elsewhere = "X-Forwarded-For: 192.0.2.1\r\n";
    for (path, headers, status) in [
        ("/ws".into(), String::new(), 429),
        ("/ws".into(), format!("{elsewhere}Sec-WebSocket-Key: short\r\n"), 400),
        ("/ws".into(), format!("{elsewhere}Sec-WebSocket-Version: 8\r\n"), 426),
        (format!("/ws?party={}&ticket={}", party.code, "0".repeat(32)), elsewhere.into(), 404),
    ] {
        assert_eq!(server.handshake(&path, &headers).await.0, status, "{path} {headers}");
    }
    // A page asks in this way whether it would get a game.
    assert_eq!(server.get_with("/ws", elsewhere).await.status, 426);
    assert_eq!(server.play(&rejoin(&first)).await.1["id"], first["id"]);
}

#[tokio::test]
async fn waiting_games_fill_the_server_and_the_oldest_gives_way_to_a_player() {
    let server = Server::start(&["--max-connections", "2"]);
    let mut firsts = Vec::new();
    for _ in 0..2 {
        firsts.push(server.play(STILL).await.1);
        server.reaches("sockets", 0).await;
    }
    assert_eq!((server.handshake("/snoop", "").await.0, &server.health().await["games"]), (503, &json!(2)));
    let _newcomer = server.play("").await;
    eventually("the end", async || server.get(&format!("/ws?{}", rejoin(&firsts[0]))).await.status == 410).await;
    let _back = server.play(&rejoin(&firsts[1])).await;
    assert_eq!(server.handshake("/ws", "").await.0, 503);
}

#[tokio::test]
async fn a_watcher_and_the_log_see_each_key_but_never_the_token() {
    let server = Server::spawn(tetris(&["-p", "0"]).env("RUST_LOG", "trace"));
    let (_, first) = server.play(STILL).await;
    let (mut client, _) = server.play(&rejoin(&first)).await;
    let (mut watcher, whole) = server.watch(&first["id"]).await;
    assert_eq!(keys(&whole), "board id lines live next score");
    assert_eq!(client.next().await["watched"], true);
    client.send("left@5 left@9").await;
    while watcher.next().await["live"][2] != 2 {}
    for words in ["key left at 5 ms", r#"Moved at 5 ms: {"live":[1,0,3,1,18]}"#, "key left at 9 ms"] {
        server.logs(words).await;
    }
    assert!(!server.log().contains(first["token"].as_str().unwrap()));
}

#[tokio::test]
async fn under_the_tiles_flag_a_timed_game_has_the_list_to_itself() {
    let server = Server::start(&["--tiles", "IOT"]);
    assert_eq!(server.play("").await.1["live"][0], 2);
    assert_eq!(server.play("timed").await.1["setup"], "tiles=IOT");
    assert_eq!(server.play("").await.1["live"][0], 3);
}

#[tokio::test]
async fn a_timed_player_meets_an_untimed_one_and_gets_rows_with_a_time() {
    let server = Server::start(&[]);
    let (mut timed, _) = server.play("room=r&timed=on").await;
    assert_eq!(tell(&mut timed, "@0").await["ack"], 0);
    let (mut untimed, _) = server.play("room=r&extras=on").await;
    let (first, _) = tokio::join!(untimed.until("live"), timed.until("live"));
    let sent = crate::solver::Solver::new(first).clear_rows(&mut untimed).await;
    let rows = timed.until("arriving").await;
    assert_eq!(sent, rows["arriving"][0][1].as_array().unwrap().len());
    timed.send(&format!("@{}", rows["arriving"][0][0])).await;
    while untimed.next().await["other"]["incoming"] != sent {}
    top_out(&mut untimed).await;
    timed.send("@999999").await;
    assert_eq!(timed.until("event").await["event"], "win");
}

#[tokio::test]
async fn each_word_counts_against_the_rate() {
    let server = Server::start(&["--max-rate", "1"]);
    let (mut client, _) = server.play(STILL).await;
    for _ in 0..170 {
        client.send(&"@0 ".repeat(300)).await;
    }
    assert_eq!(client.rest().await.1, Some(1008));
}

#[tokio::test]
async fn contradictions_and_another_engine_are_refused() {
    let server = Server::start(&[]);
    for (query, status) in
        [("timed=on&extras=off", 400), ("engine=1", 400), ("timed=on&engine=1", 409), ("timed=off", 426)]
    {
        assert_eq!(server.get(&format!("/ws?{query}")).await.status, status, "{query}");
    }
}

#[tokio::test]
async fn the_engine_is_served_compressed_in_at_most_60_kb() {
    let (server, mut reply, mut module) = (Server::start(&[]), Vec::new(), Vec::new());
    let mut tcp = server.tcp().await;
    let request = "GET /js/model/generated/engine_bg.wasm HTTP/1.0\r\nAccept-Encoding: br, GZIP;q=0.5\r\n\r\n";
    tcp.write_all(request.as_bytes()).await.unwrap();
    tcp.read_to_end(&mut reply).await.unwrap();
    let (head, body) = reply.split_at(reply.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8_lossy(head);
    assert!(head.contains("content-encoding: gzip") && head.contains("application/wasm"), "{head}");
    Read::read_to_end(&mut flate2::read::GzDecoder::new(body), &mut module).unwrap();
    assert!(body.len() <= 60_000 && module == include_bytes!("../../static/js/model/generated/engine_bg.wasm"));
    assert_eq!(server.get_with("/", "Accept-Encoding: gzip;q=0\r\n").await.header("content-encoding"), None);
}
