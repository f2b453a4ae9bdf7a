//! What stays in the database, and what goes.

use std::collections::HashSet;

use serde_json::Value;

use super::{column, play_out, result};
use crate::folder::Folder;
use crate::harness::{Server, tetris};
use crate::postgres::Postgres;

#[tokio::test]
async fn whatever_a_route_has_returned_survives_kill_9() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    for database in [folder.path("results.db"), postgres.url()] {
        let mut returned = HashSet::<Value>::new();
        for _ in 0..4 {
            let server = Server::start(&["--database", &database]);
            let list = async || HashSet::from_iter(column(&server, "/api/games?limit=1000&name=ada", "id").await);
            assert!(list().await.is_superset(&returned));
            let enough = returned.len() + 30;
            let play = async {
                loop {
                    play_out(&server, "name=ada").await;
                }
            };
            let read = async {
                while returned.len() < enough {
                    returned.extend(list().await);
                }
            };
            tokio::select! {
                () = play => {}
                () = read => {}
            }
        }
    }
}

fn forget(database: &str, games: [&str; 2]) -> (i32, String) {
    let output = tetris(&[&["forget", "--database", database][..], &games].concat()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[tokio::test]
async fn forget_and_keep_remove_games_while_the_server_runs() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    for database in [folder.path("results.db"), postgres.url()] {
        let server = Server::start(&["--database", &database, "--keep", "3"]);
        let mut ids = Vec::new();
        for query in ["name=best", "name=old&seed=1", "name=Eve", "name=EVE&seed=1", "name=bob&seed=1"] {
            ids.push(play_out(&server, query).await);
        }
        result(&server, &ids[4]).await;
        assert_eq!(column(&server, "/api/games", "name").await, ["bob", "EVE", "Eve", "best"]);
        assert_eq!(forget(&database, ["--name", "eve"]), (0, "removed 2 games\n".into()));
        assert_eq!(forget(&database, ["--game", &ids[4]]), (0, "removed 1 game\n".into()));
        assert_eq!(forget(&database, ["--game", &ids[4]]).0, 1);
        assert_eq!(column(&server, "/api/games", "name").await, ["best"]);
        assert_eq!(column(&server, "/api/scores/classic?by=scripts", "name").await, ["best"]);
        assert_eq!(server.get(&format!("/api/games/{}", ids[2])).await.status, 404);
    }
    let (status, said) = forget(&folder.path("typo.db"), ["--name", "eve"]);
    assert!(status == 2 && said.contains("no database at") && !folder.0.join("typo.db").exists(), "{said}");
}
