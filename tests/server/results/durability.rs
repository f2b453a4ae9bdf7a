//! What stays in the database, and what goes.

use std::collections::HashSet;

use serde_json::Value;

use super::{column, execute, play_out, result};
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
    super::forget(tetris(&["forget", "--database", database]).args(games))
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
        server.logs("--keep 3 removed 1 game (1 named) that ended by 2").await;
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

#[tokio::test]
async fn a_forgotten_name_leaves_no_bytes_in_the_file_or_beside_it() {
    let folder = Folder::create();
    let server = Server::start(&["--database", &folder.path("results.db")]);
    let mut last = String::new();
    for name in ["Zebulon", "bob"].repeat(40) {
        last = play_out(&server, &format!("name={name}")).await;
    }
    result(&server, &last).await;
    let holds = |name: &[u8]| {
        let mut files = std::fs::read_dir(&folder.0).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
        files.any(|bytes| bytes.windows(name.len()).any(|part| part == name))
    };
    assert!(holds(b"ebulon"));
    assert_eq!(forget(&folder.path("results.db"), ["--name", "zebulon"]), (0, "removed 40 games\n".into()));
    assert!(!holds(b"ebulon") && holds(b"bob"));
    result(&server, &play_out(&server, "name=bob").await).await;
}

#[tokio::test]
async fn the_manuals_backup_is_whole_while_games_keep_ending() {
    let manual = include_str!("../../../docs/database.md");
    let backup = manual.split('"').find(|quoted| quoted.starts_with("VACUUM INTO")).unwrap();
    let folder = Folder::create();
    let (file, copy) = (folder.path("results.db"), folder.path("copy.db"));
    let server = Server::start(&["--database", &file]);
    let first = play_out(&server, "name=ada").await;
    result(&server, &first).await;
    execute(&format!("sqlite:{file}"), super::crowds::MANY_GAMES).await;
    let play = async {
        loop {
            play_out(&server, "name=busy").await;
        }
    };
    let (url, sql) = (format!("sqlite:{file}"), backup.replace("results-copy.db", &copy).leak());
    tokio::select! {
        () = play => {}
        () = execute(&url, sql) => {}
    }
    let restored = Server::start(&["--database", &copy]);
    assert_eq!(result(&restored, &first).await, result(&server, &first).await);
    assert!(restored.download("/api/games.csv").await.body.lines().count() > 2400);
}

#[tokio::test]
async fn a_row_that_the_database_rejects_is_set_aside_and_the_rest_go_on() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    let trigger = "CREATE TRIGGER no BEFORE INSERT ON games WHEN NEW.name = 'bad' BEGIN SELECT RAISE(ABORT, 'no'); END";
    let check = "ALTER TABLE games ADD CHECK (name <> 'bad')";
    for (url, rule) in [(format!("sqlite:{}", folder.path("results.db")), trigger), (postgres.url(), check)] {
        let server = Server::start(&["--database", &url]);
        execute(&url, rule).await;
        let mut ids = Vec::new();
        for name in ["first", "before", "bad", "after"] {
            ids.push(play_out(&server, &format!("name={name}")).await);
        }
        result(&server, &ids[3]).await;
        assert_eq!(column(&server, "/api/games", "name").await, ["after", "before", "first"]);
        assert_eq!(server.metric("tetris_lost_results_total").await, 1.0);
        server.logs(&format!("rejects id={} name=\"bad\"", ids[2])).await;
    }
}
