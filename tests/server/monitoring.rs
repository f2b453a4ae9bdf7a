//! `/metrics` and the log.

use tokio::io::AsyncWriteExt;

use crate::harness::{Server, TEXT, eventually, frame, tetris};

#[tokio::test]
async fn metrics_count_games_sockets_closes_refusals_and_ticks() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/metrics").await.header("content-type"), Some("text/plain; version=0.0.4"));
    assert_eq!(server.metric("tetris_closes_total{reason=\"too_long\"}").await, 0.0);
    let ((mut ticking, _), _watcher) = (server.play("").await, server.connect("/snoop").await);
    ticking.next().await;
    let (mut rude, _) = server.play("").await;
    rude.send(&"x".repeat(2000)).await;
    rude.rest().await;
    drop(rude);
    server.get("/ws?seed=x").await;
    server.reaches("sockets", 2).await;
    for (series, value) in [
        ("tetris_games", 1.0),
        ("tetris_sockets", 2.0),
        ("tetris_watchers", 1.0),
        ("tetris_closes_total{reason=\"too_long\"}", 1.0),
        ("tetris_refusals_total{reason=\"bad_query\"}", 1.0),
        ("tetris_refusals_total{reason=\"max_bots\"}", 0.0),
        ("tetris_dropped_log_lines_total", 0.0),
    ] {
        assert_eq!(server.metric(series).await, value, "{series}");
    }
    assert!(server.metric("tetris_tick_lateness_seconds_count").await >= 1.0);
}

#[tokio::test]
async fn a_log_that_nobody_reads_drops_lines_and_stops_nothing() {
    let mut server = Server::with_unread_log(tetris(&["-p", "0"]).env("RUST_LOG", "debug"));
    let (mut client, _) = server.play("tiles=O&gravity=off").await;
    client.0.get_mut().write_all(&frame(TEXT, b"?").repeat(25_000)).await.unwrap();
    assert_eq!(client.ask("left").await["live"][2], 3);
    assert!(server.metric("tetris_dropped_log_lines_total").await > 1000.0);
    if cfg!(unix) {
        server.signal("TERM");
        assert_eq!(client.rest().await.1, Some(1001));
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
}

#[tokio::test]
async fn the_debug_log_tells_games_watchers_and_bots_apart() {
    let server = Server::spawn(tetris(&["-p", "0"]).env("RUST_LOG", "debug"));
    let (mut player, _) = server.play("bot=hard&extras=on").await;
    let (game, bot) = (player.until("id").await["id"].take(), player.until("other").await["other"]["id"].take());
    server.connect("/snoop").await.ask("?").await;
    let (game, bot) = (format!("game={}", game.as_str().unwrap()), format!("bot={}", bot.as_str().unwrap()));
    for (words, source) in [("countdown", game.as_str()), ("key drop", &bot), ("alive", "watcher=")] {
        eventually(words, async || server.log().lines().any(|line| line.contains(words) && line.contains(source)))
            .await;
    }
    let sources = |line: &str| ["game=", "bot=", "watcher="].iter().filter(|source| line.contains(*source)).count();
    assert!(server.log().lines().all(|line| sources(line) <= 1));
}
