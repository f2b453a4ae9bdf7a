//! Claims, keys, guests, renames and deletions.

use serde_json::{Value, json};

use super::{WRONG_KEY, claim, socket_status, try_claim};
use crate::folder::Folder;
use crate::harness::{Server, tetris};
use crate::results::{column, drop_all, id, play_out, result};

const BOARD: &str = "/api/scores/classic?by=scripts";

#[tokio::test]
async fn a_name_has_one_owner_whose_key_plays_it() {
    let server = Server::start(&[]);
    let key = claim(&server, "Ada").await;
    assert!(key.len() == 32 && key.bytes().all(|digit| digit.is_ascii_hexdigit()));
    for (name, status) in [("ADA", 409), ("\u{410}da", 409), ("\u{200b}", 400), ("B0t (hard)", 400), ("..", 400)] {
        assert_eq!(try_claim(&server, name).await.status, status, "{name}");
    }
    for (query, status) in [
        (format!("key={key}&name=ada"), 101),
        (format!("KEY={}", key.to_uppercase()), 101),
        (format!("key={key}&name=Bob"), 400),
        (format!("key={key}&key={WRONG_KEY}"), 400),
        (format!("key={WRONG_KEY}"), 401),
        ("key=".into(), 401),
        ("name=Bot+(hard)".into(), 400),
    ] {
        assert_eq!(socket_status(&server, &format!("/ws?{query}")).await, status, "{query}");
    }
    for header in ["Authorization: Bearer ", "Sec-WebSocket-Protocol: tetris, key."] {
        for (key, status) in [(key.as_str(), 101), (WRONG_KEY, 401)] {
            assert_eq!(server.handshake("/ws", &format!("{header}{key}\r\n")).await.0, status);
        }
    }
    assert_eq!(server.handshake("/ws", "Authorization: Basic YTpi\r\n").await.0, 101);
    assert_eq!(server.with_key("GET", "/api/me", &key, "").await.json(), json!({"closed": false, "name": "Ada"}));
    assert!(server.with_key("POST", "/api/me/qr.svg", &key, r#"{"link":"a"}"#).await.body.contains("<svg"));

    let other = claim(&server, "Bob").await;
    for (method, path) in [("POST", "/key"), ("POST", "/name"), ("DELETE", "")] {
        for (name, key, status) in [("Ada", WRONG_KEY, 401), ("Ada", &other, 403), ("Eve", &other, 404)] {
            let reply = server.with_key(method, &format!("/api/players/{name}{path}"), key, r#"{"name":"Kim"}"#).await;
            assert_eq!(reply.status, status, "{method} {name}{path}");
        }
    }
    assert_eq!(server.post("/api/players/Ada/key", "").await.status, 401);
    let new = server.with_key("POST", "/api/players/ada/key", &key, "").await.json()["key"].take();
    assert_eq!(socket_status(&server, &format!("/ws?key={key}")).await, 401);
    assert_eq!(socket_status(&server, &format!("/ws?key={}", new.as_str().unwrap())).await, 101);
}

#[tokio::test]
async fn a_game_without_the_key_is_a_guests_for_good() {
    let server = Server::start(&[]);
    let (mut overtaken, first) = server.play("record=on&name=Ada").await;
    let key = claim(&server, "Ada").await;
    drop_all(&mut overtaken).await;
    let (mut lookalike, second) = server.play("record=on&name=%D0%90da").await;
    assert_eq!(server.watch(&second["id"]).await.1["guest"], true);
    drop_all(&mut lookalike).await;

    let name_afterwards = async |query: &str, name: Value| {
        let (mut client, first) = server.play("record=on&timed=on").await;
        client.send(&"drop ".repeat(40)).await;
        client.until("event").await;
        let body = json!({"token": first["token"], "name": name}).to_string();
        server.post(&format!("/api/games/{}/name?{query}", id(&first)), &body).await
    };
    let named = name_afterwards("", json!("ADA")).await.json();
    assert_eq!(name_afterwards(&format!("key={key}"), json!("Bob")).await.status, 400);
    let own = name_afterwards(&format!("key={key}"), Value::Null).await.json();
    assert_eq!((&own["name"], &own["guest"], &own["owned"]), (&json!("Ada"), &json!(false), &json!(true)));
    assert_eq!(column(&server, BOARD, "id").await, [id(&own)]);

    assert_eq!(server.with_key("DELETE", "/api/players/Ada", &key, "").await.status, 204);
    claim(&server, "Ada").await;
    for game in [first, second, named].map(|game| id(&game)) {
        let result = result(&server, &game).await;
        assert!(result["guest"] == true && result["owned"].is_null(), "{result}");
        assert!(result["unranked"].as_str().unwrap().contains("guest"));
        assert_eq!(server.json(&format!("/api/games/{game}")).await["games"][0]["guest"], true);
    }
    assert!(column(&server, BOARD, "id").await.is_empty());
    let csv = server.download("/api/games.csv?name=ada").await.body;
    let guest = csv.split(',').position(|heading| heading == "guest").unwrap();
    assert_eq!(
        csv.lines().map(|row| row.split(',').nth(guest).unwrap()).collect::<Vec<_>>(),
        ["guest", "true", "true"]
    );
}

#[tokio::test]
async fn only_the_games_of_the_key_follow_a_rename_and_go_with_a_deletion() {
    let server = Server::start(&[]);
    let earlier = play_out(&server, "name=ada").await;
    let key = claim(&server, "Ada").await;
    assert_eq!(result(&server, &earlier).await["owned"], true);
    result(&server, &play_out(&server, &format!("key={key}")).await).await;
    let (mut running, first) = server.play(&format!("record=on&key={key}")).await;

    claim(&server, "Bob").await;
    let rename = async |name| server.with_key("POST", "/api/players/Ada/name", &key, name).await.status;
    assert_eq!([rename(r#"{"name":"B0b"}"#).await, rename(r#"{"name":""}"#).await], [409, 400]);
    assert_eq!([rename(r#"{"name":"ADA"}"#).await, rename(r#"{"name":"a/b"}"#).await], [200, 200]);
    drop_all(&mut running).await;
    result(&server, &id(&first)).await;
    assert_eq!(column(&server, "/api/games", "name").await, ["a/b", "a/b", "ada"]);
    assert_eq!(column(&server, BOARD, "name").await.len(), 2);

    let (mut running, _) = server.play(&format!("record=on&key={key}")).await;
    assert_eq!(server.with_key("DELETE", "/api/players/a%2Fb", &key, "").await.status, 204);
    drop_all(&mut running).await;
    result(&server, &play_out(&server, "seed=1&name=ada").await).await;
    assert_eq!(column(&server, "/api/games", "name").await, ["ada", "ada"]);
    assert_eq!(column(&server, BOARD, "id").await, [earlier]);
    assert_eq!(socket_status(&server, &format!("/ws?key={key}")).await, 401);
}

#[tokio::test]
async fn a_saved_game_is_still_its_players_and_no_key_is_logged_or_stored() {
    let folder = Folder::create();
    let start =
        || Server::spawn(tetris(&["-p", "0", "--database", &folder.path("a.db")]).env("RUST_LOG", "trace,sqlx=trace"));
    let mut server = start();
    let key = claim(&server, "Ada").await;
    let (mut client, first) = server.play(&format!("timed=on&record=on&key={key}")).await;
    client.ask(&format!("{key} drop@300")).await;
    let mut said = String::new();
    for query in [key.clone(), format!("rules=srs?key={key}"), format!("key={key}&name=Bob"), format!("key={key}0")] {
        said += &server.get(&format!("/ws?{query}")).await.body;
    }
    server.handshake("/snoop", &format!("Sec-WebSocket-Protocol: tetris, key.{key}\r\n")).await;
    let bot =
        |address: &str| tetris(&["bot", address, "--pieces=1", "--pps=1000"]).env("TETRIS_KEY", &key).output().unwrap();
    said += &String::from_utf8(bot(&format!("127.0.0.1:{}/ws?key={key}&name=Bob", server.port)).stderr).unwrap();
    assert!(bot(&format!("127.0.0.1:{}/ws?record=on", server.port)).status.success());
    server.signal("TERM");
    assert!(server.process.wait().unwrap().success());
    said += &server.log();

    let server = start();
    let (mut client, _) = server.play(&crate::timed::rejoin(&first)).await;
    client.send(&"drop ".repeat(40)).await;
    client.until("event").await;
    said += &server.download(&format!("/api/games/{}", id(&first))).await.body;
    assert_eq!(column(&server, "/api/games", "owned").await, [true, true]);
    for file in std::fs::read_dir(&folder.0).unwrap() {
        said += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
    }
    assert!(said.contains("(secret)") && !said.contains(&key[..12]));
    assert_eq!(server.with_key("DELETE", "/api/players/Ada", &key, "").await.status, 204);
    assert!(column(&server, "/api/games", "id").await.is_empty());
}

#[tokio::test]
async fn a_flood_of_claims_gets_429() {
    let server = Server::start(&[]);
    let mut statuses = Vec::new();
    while statuses.last() != Some(&429) && statuses.len() < 2000 {
        statuses.push(try_claim(&server, "").await.status);
    }
    assert!(statuses.len() > 1000 && statuses[..1000] == [400; 1000] && statuses.last() == Some(&429));
}
