//! A party outlives its server.

use serde_json::{Value, json};
use sqlx::{AnyConnection, Connection};

use super::{Party, drop_out, ending};
use crate::folder::Folder;
use crate::harness::{Server, eventually, tetris};
use crate::postgres::Postgres;

fn start(database: &str) -> Server {
    Server::start(&["--database", database])
}

fn file(folder: &Folder) -> String {
    format!("sqlite://{}", folder.path("tetris.db"))
}

async fn connect(database: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(database).await.unwrap()
}

/// All the rows of parties, once they hold `part`.
async fn saved(database: &str, part: &str) -> String {
    let (mut connection, mut rows) = (connect(database).await, String::new());
    eventually(part, async || {
        let query = sqlx::query_scalar("SELECT code_hash || state FROM parties");
        rows = query.fetch_all(&mut connection).await.map(|rows: Vec<String>| rows.concat()).unwrap();
        rows.contains(part)
    })
    .await;
    rows
}

async fn status(party: &Party, server: &Server) -> u16 {
    server.get(&format!("/api/parties/{}", party.code)).await.status
}

async fn let_ada_win(party: &Party, server: &Server) {
    let (mut ada, mut bob) = (party.enter(server, "Ada").await, party.enter(server, "Bob").await);
    tokio::join!(ada.until("live"), bob.until("live"));
    drop_out(&mut bob).await;
    assert_eq!(ending(&mut ada).await, json!(["win", 1]));
}

/// Both ways to stop, each in a round of its own party, at once.
async fn a_series_goes_on(database: &str) {
    let go_on_after = async |signal: &str| {
        let mut server = start(database);
        let (party, before) = stop_in_round_two(&mut server, database, signal).await;
        let server = start(database);
        assert_eq!(party.summary(&server).await, before, "{signal}");
        assert_eq!(party.page(&server, json!({"watch": {"secret": party.host}})).await.1["host"], true);
        let_ada_win(&party, &server).await;
        assert_eq!(party.summary(&server).await["series"], json!([{"winner": "Ada", "wins": 2, "round": 3}]));
    };
    tokio::join!(go_on_after("TERM"), go_on_after("KILL"));
}

/// Returns the party, and its summary after round 1.
async fn stop_in_round_two(home: &mut Server, database: &str, signal: &str) -> (Party, Value) {
    let party = Party::create(home, json!({"wins": 2, "seed": 1})).await;
    let _host = party.page(home, json!({"watch": {"secret": party.host}})).await;
    let_ada_win(&party, home).await;
    let before = party.summary(home).await;
    let mut players = (party.enter(home, "Ada").await, party.enter(home, "Bob").await);
    if signal == "TERM" {
        players.0.until("live").await;
    } else {
        let first = json!({"number": 1, "places": [1, 2], "replay": before["rounds"][0]["replay"]});
        let rows = saved(database, &format!(r#""number":2,"rounds":[{first}]"#)).await;
        assert!(!rows.contains(&party.code) && !rows.contains(&party.host));
    }
    home.signal(signal);
    eventually("the exit", async || home.process.try_wait().unwrap().is_some()).await;
    (party, before)
}

/// Returns the party, and the servers: its home first.
async fn shared_by_three(database: &str) -> (Party, [Server; 3]) {
    let servers = [(); 3].map(|()| start(database));
    let party = Party::create(&servers[0], json!({"wins": 7})).await;
    saved(database, r#""wins":7"#).await;
    assert_eq!(tokio::join!(status(&party, &servers[1]), status(&party, &servers[2])), (503, 503));
    (party, servers)
}

#[tokio::test]
async fn of_servers_that_share_a_file_exactly_one_takes_over() {
    let folder = Folder::create();
    let database = &file(&folder);
    let (party, [home, one, other]) = shared_by_three(database).await;
    drop(home);
    let statuses = tokio::join!(status(&party, &one), status(&party, &other));
    let (mut home, other) = match statuses {
        (200, 503) => (one, other),
        (503, 200) => (other, one),
        _ => panic!("{statuses:?}"),
    };
    home.signal("TERM");
    home.process.wait().unwrap();
    let free = sqlx::query_scalar("SELECT COUNT(*) FROM parties WHERE home IS NULL");
    assert_eq!(free.fetch_one(&mut connect(database).await).await.ok(), Some(1i64));
    assert_eq!(party.summary(&other).await["settings"]["wins"], 7);
}

async fn forget_reaches_a_party_that_has_a_home(database: &str) {
    let server = start(database);
    let party = Party::create(&server, json!({})).await;
    let join = |digit: &str, name: &str| json!({"join": {"secret": digit.repeat(32), "name": name}});
    let ((mut page, _), _other) =
        (party.page(&server, join("1", "Zelda")).await, party.page(&server, join("2", "Bob")).await);
    saved(database, "Bob").await;
    let said = tetris(&["forget", "--database", database, "--name", "ZELDA"]).output().unwrap().stdout;
    assert_eq!(String::from_utf8(said).unwrap(), "removed 0 games and the name in 1 party\n");
    assert_eq!(page.until("closed").await["closed"], "unreachable");
    assert_eq!(party.column(&server, "name").await, json!(["Bob"]));
    let _third = party.page(&server, join("3", "Cy")).await;
    assert!(!saved(database, "Cy").await.contains("Zelda"));
}

#[tokio::test]
async fn in_a_file_a_series_goes_on_after_sigterm_and_after_kill() {
    a_series_goes_on(&file(&Folder::create())).await;
}

#[tokio::test]
async fn in_postgresql_a_series_goes_on_after_sigterm_and_after_kill_and_forget_reaches_it() {
    let Some(postgres) = Postgres::start() else { return };
    let database = postgres.url();
    tokio::join!(a_series_goes_on(&database), forget_reaches_a_party_that_has_a_home(&database));
}

#[tokio::test]
async fn a_home_that_was_frozen_gives_way_and_overwrites_nothing() {
    let Some(postgres) = Postgres::start() else { return };
    let (party, [frozen, one, other]) = shared_by_three(&postgres.url()).await;
    let (mut stale, _) = party.page(&frozen, json!({"watch": {"secret": party.host}})).await;
    frozen.signal("STOP");
    stale.send(r#"{"settings":{"wins":8}}"#).await;
    let mut statuses = (0, 0);
    // It may have frozen in a transaction, which PostgreSQL ends after 5 s.
    eventually("a new home", async || {
        statuses = tokio::join!(status(&party, &one), status(&party, &other));
        statuses != (503, 503)
    })
    .await;
    assert!(matches!(statuses, (200, 503) | (503, 200)), "{statuses:?}");
    frozen.signal("CONT");
    assert_eq!(stale.until("closed").await["closed"], "unreachable");
    assert_eq!(status(&party, &frozen).await, 503);
    saved(&postgres.url(), r#""wins":7"#).await;
}

#[tokio::test]
async fn forget_leaves_a_name_in_no_party_of_a_file() {
    forget_reaches_a_party_that_has_a_home(&file(&Folder::create())).await;
}

#[tokio::test]
async fn the_database_keeps_a_party_for_seven_days_and_a_flood_pushes_out_its_own_kind() {
    let folder = Folder::create();
    let mut server = start(&file(&folder));
    let mut parties = Vec::new();
    for wins in [6, 8] {
        parties.push(Party::create(&server, json!({"wins": wins})).await);
    }
    let _member = parties[0].page(&server, json!({"join": {"secret": parties[0].host}})).await;
    server.signal("TERM");
    server.process.wait().unwrap();
    let mut connection = connect(&file(&folder)).await;
    let age_and_flood = "UPDATE parties SET used = used - 86400000000 * (state ->> '$.settings.wins'); \
        WITH RECURSIVE flood (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM flood WHERE number < 10100) \
        INSERT INTO parties SELECT number, NULL, unixepoch() * 1000000, 0, '' FROM flood";
    sqlx::raw_sql(age_and_flood).execute(&mut connection).await.unwrap();

    let server = start(&file(&folder));
    assert_eq!(status(&parties[1], &server).await, 404);
    Party::create(&server, json!({})).await;
    eventually("10,000 without a home, and the new one", async || {
        sqlx::query_scalar("SELECT COUNT(*) FROM parties").fetch_one(&mut connection).await.ok() == Some(10_001i64)
    })
    .await;
    assert_eq!(status(&parties[0], &server).await, 200);
}
