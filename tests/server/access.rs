//! `--allow-origin`, `--max-per-address` and `--trusted-proxy`.

use crate::harness::{Server, eventually};

async fn status_from(server: &Server, path: &str, origin: &str) -> u16 {
    server.handshake(path, &format!("Origin: {origin}\r\n")).await.0
}

#[tokio::test]
async fn by_default_any_page_may_connect_and_the_log_says_so_once() {
    let server = Server::start(&[]);
    for origin in ["http://test", "https://elsewhere.example", "null"] {
        assert_eq!(status_from(&server, "/snoop", origin).await, 101);
    }
    server.logs("elsewhere.example").await;
    assert_eq!(server.log().matches("--allow-origin").count(), 1);
}

#[tokio::test]
async fn a_list_admits_its_origins_the_servers_own_pages_and_scripts() {
    let server = Server::start(&["--allow-origin", "https://Course.example:443/, lab.example:8000,null"]);
    for (origin, status) in [
        ("https://course.example", 101),
        ("http://lab.example:8000", 101),
        ("null", 101),
        ("https://test", 101),
        ("http://course.example", 403),
        ("https://course.example.other.example", 403),
        ("http://lab.example", 403),
        ("http://test:81", 403),
        ("", 403),
    ] {
        assert_eq!(
            [status_from(&server, "/ws", origin).await, status_from(&server, "/snoop", origin).await],
            [status; 2],
            "{origin}"
        );
    }
    assert_eq!(server.handshake("/ws", "").await.0, 101);
    assert_eq!(status_from(&Server::start(&["--allow-origin", "a.example"]), "/ws", "null").await, 403);
}

#[tokio::test]
async fn an_address_gets_only_its_share_and_cannot_claim_another() {
    let server = Server::start(&["--max-per-address", "2"]);
    let (game, _watcher) = (server.play("").await, server.connect("/snoop").await);
    assert_eq!(server.handshake("/ws", "X-Forwarded-For: 192.0.2.1\r\n").await.0, 429);
    assert!(server.get("/ws").await.body.contains("--max-per-address"));
    drop(game);
    eventually("room", async || server.handshake("/ws", "").await.0 == 101).await;
}

#[tokio::test]
async fn behind_a_named_proxy_the_forwarded_address_counts() {
    let server = Server::start(&["--max-per-address", "1", "--trusted-proxy", "127.0.0.1, 198.51.100.0/24"]);
    let mut open = Vec::new();
    for (forwarded, status) in [
        ("192.0.2.1", 101),
        ("192.0.2.2:5000", 101),
        ("192.0.2.3, 192.0.2.1", 429),
        ("192.0.2.3\r\nX-Forwarded-For: 192.0.2.2, 198.51.100.7", 429),
        ("::ffff:192.0.2.1", 429),
        ("2001:db8::1", 101),
        ("2001:db8::2", 429),
        ("unknown", 101),
        ("", 429),
    ] {
        let (got, tcp) = server.handshake("/ws?gravity=off", &format!("X-Forwarded-For: {forwarded}\r\n")).await;
        assert_eq!(got, status, "{forwarded}");
        open.push(tcp);
    }
}
