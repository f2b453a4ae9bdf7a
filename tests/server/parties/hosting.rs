//! The lobby socket.

use serde_json::{Value, json};

use super::{Party, drop_out, ending};
use crate::harness::{Client, Server};

async fn lobby_where(page: &mut Client, holds: impl Fn(&Value) -> bool) -> Value {
    loop {
        let lobby = page.until("party").await["party"].take();
        if holds(&lobby) {
            return lobby;
        }
    }
}

#[tokio::test]
async fn nobody_but_the_host_runs_the_party_or_learns_its_secret() {
    let server = Server::spawn(crate::harness::tetris(&["--port", "0"]).env("RUST_LOG", "debug"));
    let party = Party::create(&server, json!({})).await;
    let (_host, you) = party.page(&server, json!({"join": {"secret": party.host, "name": "Host"}})).await;
    assert_eq!(you["host"], true);
    let _scripts = (party.enter(&server, "a").await, party.enter(&server, "b").await);
    let before = party.summary(&server).await["settings"].take();
    for greeting in
        [json!({"join": {"secret": "1".repeat(32)}}), json!({"watch": {"secret": you["ticket"]}}), json!({"watch": {}})]
    {
        let (mut guest, told) = party.page(&server, greeting).await;
        let lobby = guest.until("party").await.to_string();
        assert!(
            told["host"] == false && !lobby.contains(&party.host) && !lobby.contains(you["ticket"].as_str().unwrap())
        );
        for command in [
            json!("start"),
            json!({"settings": {"wins": 5}}),
            json!({"remove": "a"}),
            json!({"add_bot": "easy"}),
            json!("sit_out"),
        ] {
            guest.send(&command.to_string()).await;
            assert_eq!(guest.until("error").await["error"], "only the host can do this");
        }
    }
    assert_eq!(party.summary(&server).await["settings"], before);
    assert_eq!(party.column(&server, "ready").await, json!([false, true, true, false]));
    assert!(!server.log().contains(&party.host) && !server.log().contains(&party.code));
}

#[tokio::test]
async fn a_host_at_the_projector_sets_up_starts_and_watches_a_round() {
    let server = Server::start(&[]);
    let party = Party::create(&server, json!({"players": 50})).await;
    let (mut host, _) = party.page(&server, json!({"watch": {"secret": party.host}})).await;
    let (mut stays, mut removed) = (party.enter(&server, "stays").await, party.enter(&server, "removed").await);
    for (command, error) in [
        (json!({"settings": {"wins": 0}}), "bad wins"),
        (json!({"add_bot": "x"}), "bad bot"),
        (json!(7), "not a command"),
    ] {
        host.send(&command.to_string()).await;
        assert!(host.until("error").await["error"].as_str().unwrap().contains(error));
    }
    for command in [
        json!({"settings": {"rules": "srs", "seed": "18446744073709551615"}}),
        json!({"add_bot": "hard"}),
        json!("start"),
    ] {
        host.send(&command.to_string()).await;
    }
    let boards = host.until("boards").await["boards"].take();
    assert_eq!(
        [&boards[0]["name"], &boards[2]["name"], &boards[2]["target"]],
        [&json!("stays"), &json!("Bot (hard)"), &json!(0)]
    );
    assert!(stays.until("live").await.get("queue").is_some());
    while host.until("changes").await["changes"]["2"]["rows"].as_array().is_none_or(Vec::is_empty) {}

    host.send(r#"{"remove":"REMOVED"}"#).await;
    let seat = loop {
        let seat = host.until("changes").await["changes"]["1"].take();
        if seat.get("target") == Some(&Value::Null) {
            break seat;
        }
    };
    assert_eq!(seat["left"], true);
    assert_eq!(ending(&mut removed).await, json!(["aborted", null]));
    assert_eq!(server.handshake(&format!("/ws?party={}&name=removed", party.code), "").await.0, 409);
    assert_eq!(drop_out(&mut stays).await, json!(["gameover", 2]));
    let lobby = lobby_where(&mut host, |lobby| lobby["winner"].is_string()).await;
    assert_eq!(
        (&lobby["places"], &lobby["settings"]["seed"]),
        (&json!(["Bot (hard)", "stays", null]), &json!("18446744073709551615"))
    );
}

#[tokio::test]
async fn a_host_who_leaves_in_the_countdown_or_the_round_hands_over() {
    let server = Server::start(&[]);
    let leave_after = async |key: &str, expected: Value| {
        let party = Party::create(&server, json!({})).await;
        let (mut host, you) = party.page(&server, json!({"join": {"secret": party.host}})).await;
        let (mut guest, them) =
            party.page(&server, json!({"join": {"secret": "2".repeat(32), "name": "player 1"}})).await;
        assert_eq!([&you["name"], &them["name"]], ["Player 1", "Player 2"]);
        guest.send(r#"{"name":"Grace"}"#).await;
        assert_eq!(guest.until("you").await["you"]["name"], "Grace");
        let ready = async |you: &Value| {
            server.play(&format!("party={}&ticket={}", party.code, you["ticket"].as_str().unwrap())).await.0
        };
        let (mut hosts_game, mut game) = (ready(&you).await, ready(&them).await);
        tokio::join!(hosts_game.until(key), game.until(key));
        host.send(r#""leave""#).await;
        assert_eq!(host.until("closed").await["closed"], "left");
        assert_eq!(guest.until("you").await["you"]["host"], true);
        assert_eq!(game.until(expected.as_object().unwrap().keys().next().unwrap()).await, expected);
        assert_eq!(party.column(&server, "name").await, json!(["Grace"]));
    };
    tokio::join!(
        leave_after("countdown", json!({"waiting": true})),
        leave_after("other", json!({"event": "win", "place": 1}))
    );
}
