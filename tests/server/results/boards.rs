//! Which games are ranked, and naming a game after its end.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{column, drop_all, id, play_out, result};
use crate::harness::Server;

/// A timed game that waits, sends a frame, and leaves. Returns its first message.
async fn timed(server: &Server, query: &str, wait_ms: u64, frames: [&str; 2]) -> Value {
    let (mut client, first) = server.play(&format!("record=on&timed=on&{query}")).await;
    client.send(frames[0]).await;
    sleep(Duration::from_millis(wait_ms)).await;
    client.send(frames[1]).await;
    client.0.close(None).await.unwrap();
    first
}

#[tokio::test]
async fn a_timed_client_that_lies_about_its_clock_gets_on_no_players_board() {
    let server = Server::start(&[]);
    let games = [
        ("honest", 0, ["", "drop@400 drop@900"]),
        ("paused", 4200, ["drop@500 pause@600", "resume@600 drop@990"]),
        ("fast", 0, ["", "drop@10 drop@20"]),
        ("ahead", 0, ["", "drop@400 drop@60000"]),
        ("slow", 4200, ["drop@400", "drop@900"]),
    ];
    let played = games.map(async |(name, wait, frames)| {
        result(&server, &id(&timed(&server, &format!("name={name}&rules=srs"), wait, frames).await)).await
    });
    let results = join_all(played).await;
    assert!(results[4]["unranked"].as_str().unwrap().contains("behind"));
    result(&server, &play_out(&server, "name=untimed&rules=srs").await).await;
    for (by, names) in [("players", &["honest", "paused"][..]), ("scripts", &["ahead", "fast", "untimed"])] {
        let mut listed = column(&server, &format!("/api/scores/marathon?by={by}&since=day"), "name").await;
        listed.sort_by_key(Value::to_string);
        assert_eq!(listed, names);
    }
}

#[tokio::test]
async fn an_arranged_game_or_an_unfinished_sprint_is_not_ranked() {
    let (server, dealing) = (Server::start(&[]), Server::start(&["--tiles", "I"]));
    for (server, query, words) in [
        (&server, "tiles=I", "chosen"),
        (&server, "seed=1", "chosen"),
        (&server, "gravity=off", "chosen"),
        (&server, "board=X.........", "chosen"),
        (&server, "rules=srs&level=2", "chosen"),
        (&server, "rules=srs&hold=I", "chosen"),
        (&server, "rules=srs&goal=20", "goal=40"),
        (&server, "rules=srs&goal=40", "unfinished"),
        (&server, "rules=srs&cheese=18", "unfinished"),
        (&server, "rules=srs&seconds=60", "seconds=120"),
        (&dealing, "", "chosen"),
        (&dealing, "timed=on", "chosen"),
    ] {
        let game = result(server, &play_out(server, &format!("name=ada&{query}")).await).await;
        assert!(game["unranked"].as_str().unwrap().contains(words), "{query}: {game}");
    }
    for mode in ["classic", "marathon", "sprint-40"] {
        assert_eq!(server.json(&format!("/api/scores/{mode}?by=scripts")).await, json!({"scores": []}));
    }
}

#[tokio::test]
async fn the_holder_of_the_token_names_a_game_once() {
    let server = Server::start(&[]);
    let (mut client, first) = server.play("record=on&timed=on").await;
    drop_all(&mut client).await;
    let path = format!("/api/games/{}/name", id(&first));
    let name =
        async |token: &Value, name: &str| server.post(&path, &json!({"token": token, "name": name}).to_string()).await;
    assert_eq!(name(&json!("0".repeat(32)), "eve").await.status, 403);
    assert_eq!(name(&first["token"], "a\nb").await.status, 400);
    assert_eq!(server.post(&path, "name=ada").await.status, 400);
    assert!(column(&server, "/api/scores/classic?by=scripts", "name").await.is_empty());

    let named = name(&first["token"], " Ada ").await.json();
    assert_eq!(named["standing"], json!({"mode": "classic", "by": "scripts", "rank": 1, "best": true}));
    assert_eq!(name(&first["token"], "Bob").await.status, 409);
    assert_eq!(column(&server, "/api/scores/classic?by=scripts", "name").await, ["Ada"]);
    let file = server.download(&format!("/api/games/{}", id(&first))).await.body;
    assert!(file.contains("Ada") && !file.contains(first["token"].as_str().unwrap()));
}
