//! The query of `/ws`.

use serde_json::json;

use crate::harness::{Server, keys};

#[tokio::test]
async fn a_seed_deals_its_own_pieces() {
    let server = Server::start(&[]);
    let (mut client, first) = server.play("seed=340&gravity=off").await;
    let dealt = json!([first["live"][0], first["next"], client.ask("drop").await["next"]]);
    assert_eq!(dealt, json!([2, 1, 1]));
}

#[tokio::test]
async fn extras_add_id_score_cleared_and_pause() {
    let server = Server::start(&[]);
    let (mut client, first) = server.play("extras=on&gravity=off&tiles=I&board=XXXX.XXXXX/J........./XXXX.XXXXX").await;
    assert_eq!(keys(&first), "board id lines live next score");
    assert!(first["id"].is_string());
    assert_eq!(client.ask("pause").await, json!({"paused": true}));
    client.send("left").await;
    assert_eq!(client.ask("resume").await, json!({"paused": false}));
    let lock = client.ask("drop").await;
    assert_eq!(json!([lock["cleared"], lock["score"], lock["lines"]]), json!([[17, 19], 300, 2]));
    assert_eq!(keys(&client.ask("drop").await), "board lines live next score");
}

#[tokio::test]
async fn a_first_piece_that_does_not_fit_ends_the_game() {
    let server = Server::start(&[]);
    let (_, first) = server.play(&format!("tiles=I&board={}", ["....X....."; 17].join("/"))).await;
    assert_eq!((&first["event"], &first["live"]), (&json!("gameover"), &json!([2, 0, 4, 3, 0])));
}

#[tokio::test]
async fn case_spaces_and_empty_pairs_do_not_matter() {
    let server = Server::start(&[]);
    for query in ["&&+TILES+=+i+o+&Extras=TRUE&", "tiles=2%2C1,&extras=%201&gravity=False", "%74iles=IO&extras=On"] {
        let (_, first) = server.play(query).await;
        assert_eq!(json!([first["live"][0], first["next"], first["score"]]), json!([2, 1, 0]), "{query}");
    }
}

#[tokio::test]
async fn what_a_person_plainly_meant_is_accepted() {
    let server = Server::start(&[]);
    for (query, pointer, value) in [
        ("extras=yes", "/score", json!(0)),
        ("extras", "/score", json!(0)),
        ("extras=no&tiles=S", "/next", json!(6)),
        ("rules=modern", "/facing", json!(0)),
        ("bot=medium", "/countdown", json!(3)),
        ("tiles=[1,2]", "/next", json!(2)),
        ("tiles=%5B%27O%27,+%27T%27%5D", "/next", json!(3)),
        ("board=.........%23", "/board/19", json!(1)),
    ] {
        assert_eq!(server.play(query).await.1.pointer(pointer), Some(&value), "{query}");
    }
    assert_eq!(server.connect("/ws/?tiles=Z").await.next().await["next"], 7);
    assert_eq!(keys(&server.connect("/snoop/").await.ask("?").await), "alive");
    let moved = server.get("/watch/?follow").await;
    assert_eq!((moved.status, moved.header("location")), (308, Some("../watch?follow")));
}

#[tokio::test]
async fn a_bad_query_gets_one_line_that_names_the_parameter() {
    let server = Server::start(&[]);
    let cases: &[(&str, &[&str])] = &[
        ("tile=I", &["\"tile\"", "tiles, seed"]),
        ("%0d%0aX-Evil:%201%0a!=1", &["X-Evil"]),
        ("%ff=1", &["unknown"]),
        ("seed=1&SEED=1", &["seed", "repeated"]),
        ("seed=-1", &["seed", "0 to 18446744073709551615"]),
        ("seed=18446744073709551616", &["seed"]),
        ("tiles=", &["tiles", "OITLJSZ"]),
        ("tiles=I,8", &["tiles", "'8'"]),
        ("gravity=low", &["gravity", "on or off"]),
        ("extras=maybe", &["extras", "on or off"]),
        ("board=XXXXXXXXXX", &["board", "row 1 is full"]),
        ("tiles=I&seed=1", &["tiles", "seed"]),
        ("rules=tgm", &["rules", "classic or srs"]),
        ("rules=srs&extras=off", &["rules", "extras"]),
        ("rules=srs&level=0", &["level", "1 to 20"]),
        ("rules=srs&level=21", &["level"]),
        ("rules=srs&goal=1001", &["goal", "1 to 1000"]),
        ("rules=srs&cheese=0", &["cheese", "1 to 1000"]),
        ("rules=srs&seconds=3601", &["seconds", "1 to 3600"]),
        ("rules=srs&rise=99", &["rise", "100 to 60000"]),
        ("rules=srs&goal=40&rise=100", &["goal cannot go with rise"]),
        ("cheese=18", &["cheese", "rules=srs"]),
        ("rules=srs&seconds=9&bot=easy", &["seconds", "bot"]),
        ("rules=srs&seconds=9&gravity=off", &["seconds", "clock"]),
        ("rules=srs&rise=900&gravity=off", &["rise", "clock"]),
        ("rules=srs&terms=league", &["terms", "room"]),
        ("level=2", &["level", "rules=srs"]),
        ("rules=classic&goal=40", &["goal", "rules=srs"]),
        ("rules=srs&goal=40&room=a", &["goal", "room"]),
        ("room=", &["room", "1 to 32"]),
        ("room=a.b", &["room"]),
        ("room=%C3%A9", &["room"]),
        ("room=123456789012345678901234567890123", &["room"]),
        ("bot=master", &["bot", "easy, normal, hard or expert"]),
        ("room=a&bot=easy", &["room", "bot"]),
        ("room=a&gravity=on", &["room", "gravity"]),
        ("bot=easy&gravity=off", &["bot", "gravity"]),
        ("room=r&pace=0", &["pace", "1 to 20"]),
        ("pace=21", &["pace", "1 to 20"]),
        ("party=CDF234&rules=srs", &["rules", "its settings"]),
        ("party=CDF234&room=r", &["party", "room"]),
        ("room=r&terms=league", &["terms", "rules=srs"]),
        ("room=r&rules=srs&terms=cup", &["terms", "plain or league"]),
        ("rules=srs&terms=league", &["terms", "room or bot"]),
        ("party=CDF234&terms=plain", &["terms", "its settings"]),
        ("bot=easy&pps=0.09", &["pps", "0.1 to 5"]),
        ("bot=easy&pps=nan", &["pps", "0.1 to 5"]),
        ("room=r&pps=2", &["pps", "bot"]),
        ("ticket=1", &["ticket", "party"]),
    ];
    for (query, words) in cases {
        let reply = server.get(&format!("/ws?{query}")).await;
        assert_eq!((reply.status, reply.body.lines().count()), (400, 1), "{query}: {reply:?}");
        assert_eq!(reply.header("content-type"), Some("text/plain; charset=utf-8"));
        assert!(words.iter().all(|word| reply.body.contains(word)), "{query}: {}", reply.body);
    }
    let refused = tokio_tungstenite::client_async("ws://test/ws?seed=x", server.tcp().await).await;
    assert!(matches!(refused, Err(tungstenite::Error::Http(reply)) if reply.status() == 400));
}
