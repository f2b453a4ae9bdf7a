//! While the database is locked, full, down or silent, games go on and their results wait.

use tokio::net::{TcpListener, UnixStream};
use tokio::sync::watch;

use super::{column, connect, play_out, result};
use crate::folder::Folder;
use crate::harness::{Server, eventually, tetris};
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

#[tokio::test]
async fn a_server_that_freezes_in_a_write_does_not_stop_the_others() {
    let Some(postgres) = Postgres::start() else { return };
    let [frozen, other] = [(); 2].map(|()| Server::start(&["--database", &postgres.url()]));
    // This holds the write after it has taken the lock that all writers need.
    let mut holder = connect(&postgres.url()).await;
    sqlx::raw_sql("BEGIN; LOCK TABLE games IN SHARE MODE").execute(&mut holder).await.unwrap();
    let first = play_out(&frozen, "name=frozen").await;
    let waiters = "SELECT COUNT(*) FROM pg_locks WHERE NOT granted";
    eventually("a write", async || sqlx::query_scalar::<_, i64>(waiters).fetch_one(&mut holder).await.unwrap() > 0)
        .await;
    frozen.signal("STOP");
    sqlx::raw_sql("COMMIT").execute(&mut holder).await.unwrap();
    result(&other, &play_out(&other, "name=other").await).await;
    frozen.signal("CONT");
    result(&other, &first).await;
}

#[tokio::test]
async fn connections_that_go_silent_are_replaced() {
    let Some(postgres) = Postgres::start() else { return };
    let (listener, (silence, silenced)) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), watch::channel(()));
    let url = format!("postgres://ada:{PASSWORD}@{}/postgres", listener.local_addr().unwrap());
    let socket = postgres.socket();
    tokio::spawn(async move {
        while let Ok((mut near, _)) = listener.accept().await {
            let (mut far, mut silenced) = (UnixStream::connect(&socket).await.unwrap(), silenced.clone());
            silenced.mark_unchanged();
            tokio::spawn(async move {
                tokio::select! {
                    _ = tokio::io::copy_bidirectional(&mut near, &mut far) => {}
                    _ = silenced.changed() => std::future::pending().await,
                }
            });
        }
    });
    let server = tokio::task::spawn_blocking(move || Server::start(&["--database", &url])).await.unwrap();
    result(&server, &play_out(&server, "name=before").await).await;
    futures_util::future::join_all((0..20).map(|_| server.json("/api/games"))).await;
    silence.send(()).unwrap();
    result(&server, &play_out(&server, "name=after").await).await;
    assert_eq!(column(&server, "/api/games", "name").await, ["after", "before"]);
}
