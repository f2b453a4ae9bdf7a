//! Which databases a server opens, and which it leaves alone.

use std::path::Path;

use sqlx::{AnyConnection, Connection};

use super::{column, play_out, result};
use crate::folder::Folder;
use crate::harness::{Server, tetris};
use crate::postgres::{PASSWORD, Postgres};

pub async fn connect(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await.unwrap()
}

async fn execute(url: &str, sql: &'static str) {
    let mut connection = connect(url).await;
    sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

fn assert_refused(database: &str, words: &str) {
    let output = tetris(&["-p", "0", "--database", database]).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), said.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{said}");
    assert!(said.contains(words) && !said.contains(PASSWORD), "{said}");
}

const LATER: &str = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
                     SELECT 99, 'later', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";

#[tokio::test]
async fn a_file_that_is_not_ours_or_is_later_is_refused_and_untouched() {
    let folder = Folder::create();
    let [other, later] = ["other.db", "later.db"].map(|name| folder.path(name));
    execute(&format!("sqlite:{other}?mode=rwc"), "CREATE TABLE games (title TEXT)").await;
    drop(Server::start(&["--database", &later]));
    execute(&format!("sqlite:{later}"), LATER).await;
    let texts = [folder.write("one", "\n"), folder.write("notes.txt", &"my notes ".repeat(999))];
    for (path, words) in
        [(&other, "not a database of"), (&texts[0], "not a"), (&texts[1], "not a"), (&later, "version 99")]
    {
        let before = std::fs::read(path).unwrap();
        assert_refused(path, words);
        assert!(std::fs::read(path).unwrap() == before, "{path}");
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 4);
    assert_refused(&folder.path(""), "cannot use");
    assert_refused(&format!("mysql://ada:{PASSWORD}@localhost/games"), "--database");
}

#[tokio::test]
async fn several_servers_migrate_one_database_at_once() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    for database in [folder.path("new folder/é?#%20.db"), postgres.url()] {
        let servers: Vec<_> = std::thread::scope(|scope| {
            let starting = [(); 4].map(|()| scope.spawn(|| Server::start(&["--database", &database])));
            starting.into_iter().map(|server| server.join().unwrap()).collect()
        });
        for server in &servers {
            result(&servers[0], &play_out(server, "name=ada").await).await;
        }
        assert_eq!(column(&servers[3], "/api/games", "name").await, ["ada"; 4]);
    }
    assert!(Path::new(&folder.path("new folder/é?#%20.db")).exists());
    assert_refused(&postgres.url().replace(PASSWORD, &format!("not-{PASSWORD}")), "password authentication failed");
    execute(&postgres.url(), LATER).await;
    assert_refused(&postgres.url(), "version 99");
}

#[tokio::test]
async fn without_a_database_nothing_touches_the_disk() {
    let folder = Folder::create();
    let server = Server::spawn(tetris(&["-p", "0"]).current_dir(&folder.0).env("TMPDIR", &folder.0));
    result(&server, &play_out(&server, "name=ada").await).await;
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 0);
}

/// Never change these files: every later release must open the database, and give at least these answers.
#[tokio::test]
async fn a_database_of_version_1_opens_whole() {
    let (folder, fixtures) = (Folder::create(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/databases"));
    std::fs::copy(fixtures.join("version-1.db"), folder.path("copy.db")).unwrap();
    let server = Server::start(&["--database", &folder.path("copy.db")]);
    let answers = std::fs::read_to_string(fixtures.join("version-1.json")).unwrap();
    let answers: serde_json::Map<_, _> = serde_json::from_str(&answers).unwrap();
    assert!(answers.len() > 10);
    for (path, answer) in &answers {
        assert!(includes(&server.json(path).await, answer), "{path}");
    }
    result(&server, &play_out(&server, "name=ada").await).await;
}

/// Whether `got` is `wanted`, apart from added keys.
fn includes(got: &serde_json::Value, wanted: &serde_json::Value) -> bool {
    use serde_json::Value::{Array, Object};
    match (got, wanted) {
        (Object(_), Object(wanted)) => wanted.iter().all(|(key, value)| includes(&got[key], value)),
        (Array(got), Array(wanted)) => {
            got.len() == wanted.len() && got.iter().zip(wanted).all(|(got, wanted)| includes(got, wanted))
        }
        _ => got == wanted,
    }
}
