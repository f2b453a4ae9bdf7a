//! Brokers with credentials, permissions, a size limit or TLS.

use std::process::Command;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::STILL;
use super::rig::Broker;
use crate::folder::Folder;
use crate::harness::{Server, eventually, keys, tetris};
use crate::solver::Solver;
use crate::versus::{start_match, top_out};

/// Waits for a line with `text`, and then for several retries, which must not repeat it.
async fn logs_once(server: &Server, text: &str) {
    eventually(text, async || server.log().contains(text)).await;
    sleep(Duration::from_millis(2500)).await;
    assert_eq!(server.log().matches(text).count(), 1, "{}", server.log());
}

#[tokio::test]
async fn credentials_are_used_and_never_shown() {
    let Some(broker) = Broker::start(&["--user", "arena", "--pass", "s3cret/@"]) else { return };
    let Some(by_token) = Broker::start(&["--auth", "s3cret"]) else { return };
    let start = |credentials: &str, port: u16| {
        let url = format!("nats://{credentials}@127.0.0.1:{port}");
        Server::spawn(tetris(&["-p", "0", "--nats", &url]).env("RUST_LOG", "trace,async_nats=trace"))
    };
    let servers =
        [start("arena:s3cret%2F%40", broker.port), start("s3cret", by_token.port), start("arena:s3cret", broker.port)];
    servers[0].reaches("cluster", "connected").await;
    servers[1].reaches("cluster", "connected").await;
    eventually("the refusal", async || servers[2].log().to_lowercase().contains("authorization")).await;
    assert_eq!(servers[2].health().await["cluster"], "disconnected");
    assert_eq!(keys(&servers[2].play("").await.1), "board live next");
    assert!(servers.iter().all(|server| !server.log().contains("s3cret")));

    for (flags, url) in [(&["--help"][..], "nats://a:s3cret@127.0.0.1"), (&[], "http://a:s3cret@127.0.0.1")] {
        let output = tetris(flags).env("TETRIS_NATS", url).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("--nats") && !said.contains("s3cret"), "{said}");
    }
}

#[test]
fn urls_with_different_credentials_are_refused_in_one_line() {
    let urls = "nats://a:s3cret@127.0.0.1:1,nats://b:s3cret2@127.0.0.1:2";
    let output = tetris(&["-p", "0", "--nats", urls]).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(said, "tetris: the URLs in --nats have different credentials; give the same ones in every URL\n");
    assert!(!output.status.success() && output.stdout.is_empty());
}

#[tokio::test]
async fn denied_subjects_are_logged_and_shown_until_the_broker_allows_them() {
    let deny = async |action: &str, subjects: &str, cause: &str| {
        let folder = Folder::create();
        let configure = |denied: &str| {
            let limited = format!(r#"{{user: a, password: s3cret, permissions: {{{action}: {{deny: "{denied}"}}}}}}"#);
            folder.write("nats.conf", &format!("authorization {{users: [{limited}, {{user: b, password: s3cret}}]}}"))
        };
        let Some(broker) = Broker::start(&["-c", &configure(subjects)]) else { return };
        let join = |user| Server::start(&["--nats", &format!("nats://{user}:s3cret@127.0.0.1:{}", broker.port)]);
        let one = join("a");
        one.reaches("cluster", "denied").await;
        // The denial must outlast the probes that would clear it.
        for _ in 0..20 {
            sleep(Duration::from_millis(250)).await;
            assert_eq!(one.health().await["cluster"], "denied");
        }
        assert_eq!(one.log().matches(cause).count(), 1, "{}", one.log());
        assert!(!one.log().contains("s3cret"));

        configure("other");
        broker.reload();
        one.reaches("cluster", "connected").await;
        start_match([&one, &join("b")], "room=r").await;
    };
    tokio::join!(
        deny("publish", "tetris.>", "Permissions Violation for Publish to"),
        deny("publish", "tetris.to.*", "Permissions Violation for Publish to"),
        deny("subscribe", "tetris.>", "Permissions Violation for Subscription to"),
    );
}

#[tokio::test]
async fn a_small_max_payload_still_lists_every_game_and_pairs_everyone() {
    let folder = Folder::create();
    let Some(broker) = Broker::start(&["-c", &folder.write("nats.conf", "max_payload: 512")]) else { return };
    let one = broker.server().await;
    let mut games = Vec::new();
    for _ in 0..30 {
        games.insert(0, one.play(STILL).await);
    }
    let rooms: Vec<_> = (0..30).map(|number| format!("room=r{number}")).collect();
    let mut waiting = join_all(rooms.iter().map(|room| one.play(room))).await;

    let two = broker.server().await;
    let mut lister = two.connect("/snoop").await;
    let newest: Vec<Value> = games.iter().map(|(_, first)| first["id"].clone()).collect();
    eventually("the whole list", async || lister.ask("?").await == json!({"alive": newest})).await;

    // Together the waiting players are over the limit, so each heartbeat announces them in several messages.
    let traffic = broker.traffic().await;
    let announced = |room: &str| traffic.iter().any(|(_, text)| text.contains(&format!("\"{} ", &room[5..])));
    assert!(rooms.iter().all(|room| announced(room)));
    let _opponents = join_all(rooms.iter().map(|room| two.play(room))).await;
    join_all(waiting.iter_mut().map(|(client, _)| client.until("live"))).await;
}

#[tokio::test]
async fn a_match_is_played_out_when_its_boards_are_over_max_payload() {
    let folder = Folder::create();
    let Some(broker) = Broker::start(&["-c", &folder.write("nats.conf", "max_payload: 256")]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    let [(mut a, first), (mut b, _)] = start_match([&one, &two], "room=r&extras=on").await;
    for player in [&mut a, &mut b] {
        assert!(player.until("other").await["other"]["board"].is_array());
    }
    let sent = Solver::new(first).clear_rows(&mut a).await;
    assert_eq!(b.until("incoming").await, json!({ "incoming": sent }));
    top_out(&mut a).await;
    assert_eq!(b.until("event").await["event"], "win");
    assert!(!one.log().contains("max_payload") && !two.log().contains("max_payload"));
}

#[tokio::test]
async fn a_certificate_is_named_as_untrusted_until_ssl_cert_file_holds_its_issuer() {
    let folder = Folder::create();
    folder.write("extensions", "subjectAltName=IP:127.0.0.1");
    for arguments in [
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=issuer -keyout issuer.key -out issuer.pem",
        "req -newkey rsa:2048 -nodes -subj /CN=broker -keyout broker.key -out broker.csr",
        "x509 -req -in broker.csr -CA issuer.pem -CAkey issuer.key -set_serial 1 -extfile extensions -out broker.pem",
    ] {
        let output = Command::new("openssl").args(arguments.split(' ')).current_dir(&folder.0).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let flags = ["--tls", "--tlscert", &folder.path("broker.pem"), "--tlskey", &folder.path("broker.key")];
    let Some(mut broker) = Broker::start(&flags) else { return };
    let url = format!("tls://127.0.0.1:{}", broker.port);
    let untrusting = Server::start(&["--nats", &url]);
    let trusting = Server::spawn(tetris(&["-p", "0", "--nats", &url]).env("SSL_CERT_FILE", folder.path("issuer.pem")));

    trusting.reaches("cluster", "connected").await;
    logs_once(&untrusting, "its certificate is not trusted, so set SSL_CERT_FILE").await;
    assert_eq!(untrusting.health().await["cluster"], "disconnected");

    broker.kill();
    logs_once(&trusting, "Connection refused").await;
    assert!(!trusting.log().contains("certificate"), "{}", trusting.log());
}
