//! While the database is locked, full or down, games go on and their results wait.

use super::opening::connect;
use super::{column, play_out, result};
use crate::folder::Folder;
use crate::harness::{Server, tetris};
use crate::postgres::{PASSWORD, Postgres};

/// Plays while the database is away, and checks that nothing is lost once `mend` has run.
async fn ride_out(server: &Server, mend: impl AsyncFnOnce()) {
    let mut ids = vec![play_out(server, "name=waits").await];
    server.reaches("database", "unavailable").await;
    ids.insert(0, play_out(server, "name=waits").await);
    for path in ["/api/games", "/api/games.csv", "/api/scores/classic", &format!("/api/games/{}", ids[0])] {
        assert_eq!(server.get(path).await.status, 503, "{path}");
    }
    assert_eq!((server.get("/healthz").await.status, server.metric("tetris_waiting_results").await), (200, 2.0));
    mend().await;
    result(server, &ids[0]).await;
    assert_eq!(column(server, "/api/games?name=waits&limit=2", "id").await, ids);
    assert_eq!(server.health().await["database"], "connected");
    server.logs("is back").await;
}

#[tokio::test]
async fn a_locked_file() {
    let folder = Folder::create();
    let server = Server::start(&["--database", &folder.path("results.db")]);
    let mut other = connect(&format!("sqlite:{}", folder.path("results.db"))).await;
    sqlx::raw_sql("BEGIN EXCLUSIVE").execute(&mut other).await.unwrap();
    ride_out(&server, async || sqlx::raw_sql("COMMIT").execute(&mut other).await.map(drop).unwrap()).await;
    assert!(server.log().contains("locked"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_file_that_cannot_grow() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let folder = Folder::create();
    let server = Server::start(&["--database", &folder.path("results.db")]);
    result(&server, &play_out(&server, "").await).await;
    let limit =
        |current| prlimit(Some(Pid::from_child(&server.process)), Resource::Fsize, Rlimit { current, maximum: None });
    limit(Some(4096)).unwrap();
    ride_out(&server, async || assert!(limit(None).is_ok())).await;
}

#[tokio::test]
async fn postgresql_stopped_before_the_start_and_again_later() {
    let Some(postgres) = Postgres::start() else { return };
    assert!(postgres.stop());
    let server = Server::spawn(tetris(&["-p", "0", "--database", &postgres.url()]).env("RUST_LOG", "debug"));
    ride_out(&server, async || postgres.resume()).await;
    assert!(postgres.stop());
    server.reaches("database", "unavailable").await;
    ride_out(&server, async || postgres.resume()).await;
    assert_eq!(column(&server, "/api/games", "id").await.len(), 4);
    assert!(!server.log().contains(PASSWORD));
}
