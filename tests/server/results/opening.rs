//! Which databases a server opens, and which it leaves alone.

use std::path::Path;

use serde_json::json;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, Row};

use super::{assert_refused, column, connect, execute, play_out, result};
use crate::folder::Folder;
use crate::harness::{Server, tetris};
use crate::postgres::{PASSWORD, Postgres};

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
}

#[tokio::test]
async fn a_url_is_never_the_name_of_a_file() {
    let folder = Folder::create();
    let start = |database: &str| {
        let mut command = tetris(&["-p", "0", "--database", database]);
        command.current_dir(&folder.0);
        command
    };
    for scheme in ["", "postgres//", "mysql://"] {
        super::assert_fails(&mut start(&format!("{scheme}ada:{PASSWORD}@localhost/games")), "--database takes");
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 0);
    let server = Server::spawn(&mut start("sqlite://a.db?mode=rwc"));
    server.logs("kept in \"a.db\"").await;
    assert!(folder.0.join("a.db").exists());
}

#[tokio::test]
async fn a_postgresql_that_could_not_take_every_result_is_refused() {
    let Some(postgres) = Postgres::start() else { return };
    execute(&postgres.url(), "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0").await;
    assert_refused(&format!("{}&dbname=latin", postgres.url()), "LATIN1");
    drop(Server::start(&["--database", &postgres.url()]));
    execute(&postgres.url(), "ALTER DATABASE postgres SET default_transaction_read_only = on").await;
    assert_refused(&postgres.url(), "read-only");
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
async fn on_a_free_port_or_in_memory_nothing_touches_the_disk() {
    let folder = Folder::create();
    for flags in [&[][..], &["--database", ":memory:"], &["--database", ""]] {
        let mut command = tetris(&[&["-p", "0"], flags].concat());
        command.current_dir(&folder.0).envs(["TMPDIR", "HOME", "XDG_DATA_HOME"].map(|name| (name, &folder.0)));
        let server = Server::spawn(&mut command);
        result(&server, &play_out(&server, "name=ada").await).await;
        assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 0);
    }
}

fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/databases").join(name)
}

async fn assert_answers(database: &str, answers: &str) {
    let server = Server::start(&["--database", database]);
    let is_before_presses = answers < "version-6";
    let answers = std::fs::read_to_string(fixture(answers)).unwrap();
    let answers: serde_json::Map<_, _> = serde_json::from_str(&answers).unwrap();
    assert!(answers.len() > 5);
    for (path, answer) in &answers {
        assert!(includes(&server.json(path).await, answer), "{path}");
    }
    // Each file has one duel.
    for game in
        server.json("/api/games").await["games"].as_array().unwrap().iter().filter(|game| game["party"].is_null())
    {
        let in_match = game["opponents"] != json!([]);
        let place = in_match.then_some(if game["event"] == "win" { 1 } else { 2 });
        assert_eq!((&game["place"], game["match"].is_string()), (&json!(place), in_match), "{game}");
        assert_eq!(game["presses"].is_null(), is_before_presses, "{game}");
        assert!(game["finesse"].is_null() || !is_before_presses, "{game}");
    }
    result(&server, &play_out(&server, "name=ada").await).await;
}

/// Never change these files: every later release must open each database, and give at least its answers.
#[tokio::test]
async fn a_file_of_each_version_opens_whole() {
    for version in ["version-1", "version-2", "version-3", "version-4", "version-5", "version-6"] {
        let folder = Folder::create();
        std::fs::copy(fixture(&format!("{version}.db")), folder.path("copy.db")).unwrap();
        assert_answers(&folder.path("copy.db"), &format!("{version}.json")).await;
    }
}

#[tokio::test]
async fn a_postgresql_of_version_1_opens_whole() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    std::fs::copy(fixture("version-1.db"), folder.path("copy.db")).unwrap();
    let (mut from, mut to) =
        (connect(&format!("sqlite:{}", folder.path("copy.db"))).await, connect(&postgres.url()).await);
    let sql = sqlx::SqlStr::from_static(include_str!("../../../src/store/migrations/1_results.sql"));
    let first = Migration::new(1, "results".into(), MigrationType::Simple, sql, false);
    Migrator::with_migrations(vec![first]).run_direct(None, &mut to, false).await.unwrap();
    for table in ["games", "bests"] {
        for row in sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch_all(&mut from).await.unwrap() {
            let values: Vec<_> = (0..row.len()).map(|column| literal(&row, column)).collect();
            let insert = format!("INSERT INTO {table} VALUES ({})", values.join(", "));
            sqlx::raw_sql(AssertSqlSafe(insert)).execute(&mut to).await.unwrap();
        }
    }
    assert_answers(&postgres.url(), "version-1.json").await;
}

fn literal(row: &sqlx::any::AnyRow, column: usize) -> String {
    let hex = |bytes: Vec<u8>| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let number = row.try_get(column).map(|number: i64| number.to_string());
    let text = number.or_else(|_| row.try_get(column).map(|text: String| format!("'{}'", text.replace('\'', "''"))));
    text.or_else(|_| row.try_get(column).map(|bytes| format!("'\\x{}'", hex(bytes)))).unwrap_or("NULL".into())
}

#[tokio::test]
async fn a_name_that_version_1_stored_with_an_invisible_end_is_still_found() {
    let folder = Folder::create();
    std::fs::copy(fixture("version-1.db"), folder.path("copy.db")).unwrap();
    let rename = "UPDATE games SET name = '\u{feff}Bob', name_key = '\u{feff}bob' WHERE rowid = 1";
    execute(&format!("sqlite:{}", folder.path("copy.db")), rename).await;
    let server = Server::start(&["--database", &folder.path("copy.db")]);
    assert!(column(&server, "/api/games?name=bob", "name").await.contains(&"\u{feff}Bob".into()));
}

#[tokio::test]
async fn an_old_match_gets_only_the_places_that_its_events_settle() {
    let folder = Folder::create();
    std::fs::copy(fixture("version-2.db"), folder.path("copy.db")).unwrap();
    // Each game's score is the place that it should get, or 0 for none. The id `twice` stood for two matches.
    let add = "INSERT INTO games (id, match_id, players, event, score, \
                                  ended, name_key, ms, lines, pieces, keys, peak_keys, attack, merit, setup) \
               SELECT printf('%016x', ROW_NUMBER() OVER ()), *, 1, 'old', 0, 0, 0, 0, 0, 0, 0, '' FROM (VALUES \
                   ('left', 2, 'opponent-left', 1), ('left', 2, 'left', 2), \
                   ('stopped', 2, 'aborted', 0), ('stopped', 2, 'aborted', 0), \
                   ('both out', 2, 'gameover', 0), ('both out', 2, 'gameover', 0), \
                   ('half', 2, 'gameover', 0), \
                   ('party', 3, 'win', 1), ('party', 3, 'gameover', 0), \
                   ('twice', 2, 'opponent-left', 1), ('twice', 2, 'gameover', 0), ('twice', 2, 'gameover', 0))";
    execute(&format!("sqlite:{}", folder.path("copy.db")), add).await;
    let server = Server::start(&["--database", &folder.path("copy.db")]);
    let places = column(&server, "/api/games?name=old", "place").await;
    let places: Vec<_> = places.iter().map(|place| place.as_u64().unwrap_or(0)).collect();
    assert_eq!(places.len(), 12);
    assert_eq!(column(&server, "/api/games?name=old", "score").await, places);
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
