//! Cheese, ultra and survival, from the socket to the leaderboard and the replay.

use serde_json::json;

use super::{column, id, result};
use crate::harness::{Server, keys};
use crate::replay::replay;

#[tokio::test]
async fn an_ultra_ends_by_itself_at_its_exact_time() {
    let server = Server::start(&[]);
    let (mut player, first) = server.play("rules=srs&seconds=1").await;
    assert_eq!(keys(&first), "board can_hold facing hold id level lines live next queue score");
    assert_eq!(player.until("event").await, json!({"ms": 1000, "event": "finished"}));
}

#[tokio::test]
async fn a_watcher_sees_a_row_rise_without_a_new_piece() {
    let server = Server::start(&[]);
    let (mut player, first) = server.play("rules=srs&rise=300&timed=on").await;
    let (mut watcher, _) = server.watch(&first["id"]).await;
    player.send("left@350").await;
    let risen = watcher.until("board").await;
    assert_eq!((keys(&risen).as_str(), &risen["garbage"]), ("board facing garbage level live", &json!(1)));
}

#[tokio::test]
async fn cheese_says_what_remains_with_each_board() {
    let server = Server::start(&[]);
    let (mut player, first) = server.play("rules=srs&cheese=18&gravity=off&tiles=O").await;
    for message in [first, player.ask("drop").await] {
        assert_eq!(json!([message["garbage"], message["remaining"]]), json!([9, 18]));
    }
}

#[tokio::test]
async fn ultra_and_survival_are_ranked_unless_paused_and_their_replays_agree() {
    let server = Server::start(&[]);
    for (mode, goal) in [("ultra", "seconds=120"), ("survival", "rise=1000")] {
        for (name, start) in [("ada", "left"), ("bob", "pause resume")] {
            let (mut player, first) = server.play(&format!("rules=srs&{goal}&record=on&timed=on&name={name}")).await;
            player.send(&format!("{start} drop@500{}", " drop".repeat(40))).await;
            let last = player.until("event").await;
            assert_eq!(last["ms"], json!((mode == "survival").then_some(500)));
            let game = result(&server, &id(&first)).await;
            assert_eq!(game["unranked"].as_str().is_some_and(|why| why.contains("paused")), name == "bob", "{game}");
            let file = server.download(&format!("/api/games/{}", id(&first))).await.body;
            assert_eq!(replay(&["-"], file.as_bytes()).0, 0);
        }
        assert_eq!(column(&server, &format!("/api/scores/{mode}?by=scripts"), "name").await, ["ada"]);
    }
}
