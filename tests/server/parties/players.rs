//! Members with keys, and the host's controls, on the wire.

use serde_json::{Value, json};

use super::{Party, drop_out, ending};
use crate::folder::Folder;
use crate::harness::{Server, eventually, tetris};

/// `home` has the party, and all sockets go to `edge`. Both use `database`.
pub async fn keys_and_controls_work(home: &Server, edge: &Server, database: &str) {
    let key = home.post("/api/players", r#"{"name":"Ada"}"#).await.json()["key"].as_str().unwrap().to_string();
    let party = Party::create(home, json!({"players": 3})).await;
    let (mut host, _) = party.page(edge, json!({"watch": {"secret": party.host}})).await;
    let status = async |query: &str| edge.handshake(&format!("/ws?party={}&{query}", party.code), "").await.0;

    // With a Cyrillic А.
    let mut guest = party.enter(edge, "%D0%90da").await;
    assert_eq!(party.column(edge, "guest").await, json!([true]));
    let mut phone = edge.connect(&format!("/api/parties/{}/lobby?key={key}", party.code)).await;
    phone.send(&json!({"join": {"secret": "1".repeat(32)}}).to_string()).await;
    let ticket = phone.until("you").await["you"]["ticket"].as_str().unwrap().to_string();
    assert_eq!(status(&format!("ticket={ticket}")).await, 401);
    let (mut ada, _) = edge.play(&format!("party={}&ticket={ticket}&key={key}", party.code)).await;
    let mut bob = party.enter(edge, "Bob").await;
    assert_eq!(party.column(edge, "name").await, json!(["Player 2", "Ada", "Bob"]));

    host.send(r#"{"settings":{"locked":true}}"#).await;
    for player in [&mut guest, &mut ada, &mut bob] {
        player.until("live").await;
    }
    assert_eq!(status("name=Eve").await, 403);
    assert_eq!(drop_out(&mut guest).await, json!(["gameover", 3]));
    host.send(r#""stop""#).await;
    assert_eq!([ending(&mut ada).await, ending(&mut bob).await], [json!(["aborted", null]), json!(["aborted", null])]);
    let summary = party.summary(edge).await;
    assert_eq!(summary["rounds"], json!([]));
    let results = format!("/api/games?party={}", summary["id"].as_str().unwrap());
    eventually("three games without a place", async || {
        let games = home.json(&results).await["games"].take();
        let has_no_place = |game: &&Value| game["place"].is_null();
        games.as_array().unwrap().iter().filter(has_no_place).count() == 3
    })
    .await;

    assert!(tetris(&["forget", "--database", database, "--name", "Ada"]).output().unwrap().status.success());
    eventually("the party without Ada", async || party.column(edge, "name").await == json!(["Player 2", "Bob"])).await;
    phone.until("closed").await;
    assert!(!home.log().contains(&key) && !edge.log().contains(&key));
}

#[tokio::test]
async fn a_key_holds_a_place_and_the_host_locks_the_party_and_stops_its_round() {
    let folder = Folder::create();
    let database = folder.path("tetris.db");
    let server = Server::start(&["--database", &database]);
    keys_and_controls_work(&server, &server, &database).await;
}
