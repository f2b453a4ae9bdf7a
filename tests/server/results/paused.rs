//! Timed solo games through a stop and a restart.

use serde_json::{Value, json};

use super::{column, drop_all, execute, forget, id, result};
use crate::folder::Folder;
use crate::harness::{Server, tetris};
use crate::postgres::Postgres;
use crate::timed::rejoin;

/// Drops one piece, and loses the connection. It gives the first message.
async fn begin(server: &Server, query: &str) -> Value {
    let (mut client, first) = server.play(&format!("timed=on&{query}")).await;
    client.ask("junk left@5 drop@300").await;
    first
}

fn stop(mut server: Server) {
    server.signal("TERM");
    assert!(server.process.wait().unwrap().success());
}

async fn status(server: &Server, first: &Value) -> u16 {
    server.get(&format!("/ws?{}", rejoin(first))).await.status
}

#[tokio::test]
async fn a_game_goes_on_on_one_server_and_has_one_ranked_result() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    for database in [folder.path("results.db"), postgres.url()] {
        let flags = ["--database", &database];
        let server = Server::start(&flags);
        let first = begin(&server, "rules=srs&record=on&name=ada").await;
        let forsaken = begin(&server, "rules=srs&record=on&name=bob").await;
        let (mut connected, untouched) = server.play("timed=on&pace=3").await;
        let before = server.play(&rejoin(&first)).await.1;
        stop(server);
        assert_eq!(connected.rest().await, (vec![], Some(1001)));

        let servers = [Server::start(&flags), Server::start(&flags)];
        assert_eq!(column(&servers[0], "/api/games", "event").await, ["aborted"; 2]);
        let statuses =
            tokio::join!(status(&servers[0], &first), status(&servers[0], &first), status(&servers[1], &first));
        assert!(matches!(statuses, (426, 426, 404) | (404, 404, 426)), "{statuses:?}");
        assert_eq!(column(&servers[0], "/api/games", "name").await, ["bob"]);
        assert_eq!(column(&servers[0], "/api/scores/marathon", "name").await, ["bob"]);
        servers.into_iter().for_each(stop);

        let server = Server::start(&flags);
        assert_eq!(server.play(&rejoin(&untouched)).await.1["pace"], 3);
        let (mut client, after) = server.play(&rejoin(&first)).await;
        for key in ["id", "setup", "board", "live", "queue", "score", "ack", "at"] {
            assert_eq!(after[key], before[key], "{key}");
        }
        let last = drop_all(&mut client).await;
        let kept = result(&server, &id(&first)).await;
        assert_eq!(
            [&kept["event"], &kept["score"], &kept["standing"]["rank"]],
            [&last["event"], &last["score"], &json!(1)]
        );
        assert_eq!(column(&server, "/api/games", "id").await, [id(&first), id(&forsaken)]);
        let file = server.json(&format!("/api/games/{}", id(&first))).await;
        assert_eq!(file["games"][0]["ignored"], json!({"count": 1, "words": ["junk"]}));
    }
}

#[tokio::test]
async fn a_game_that_is_forgotten_old_or_in_a_match_does_not_go_on() {
    let folder = Folder::create();
    let database = folder.path("results.db");
    let flags = ["--database", &database];
    let server = Server::start(&flags);
    let mut gone = Vec::new();
    for query in ["record=on&name=Eve", "name=eve", "record=on", "record=on&name=old"] {
        gone.push(begin(&server, query).await);
    }
    let arranged = begin(&server, "record=on&name=ada&seed=1").await;
    let (mut in_match, _) = server.play("timed=on&bot=easy").await;
    gone.push(in_match.until("token").await);
    stop(server);

    for games in [["--name", "EVE"], ["--game", &id(&gone[2])]] {
        assert_eq!(forget(tetris(&["forget"]).args(flags).args(games)).0, 0);
    }
    execute(&format!("sqlite://{database}"), "UPDATE paused_games SET heard = heard - 86400000000 WHERE name = 'old'")
        .await;
    let server = Server::start(&flags);
    for first in &gone {
        assert_eq!(status(&server, first).await, 404);
    }
    assert_eq!(result(&server, &id(&gone[3])).await["event"], "aborted");
    drop_all(&mut server.play(&rejoin(&arranged)).await.0).await;
    assert!(result(&server, &id(&arranged)).await["unranked"].as_str().unwrap().contains("chosen"));
}
