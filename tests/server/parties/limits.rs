//! What a party refuses.

use serde_json::json;

use super::Party;
use crate::harness::{Server, eventually};

#[tokio::test]
async fn settings_have_defaults_and_a_bad_one_is_named() {
    let server = Server::start(&[]);
    for (body, wins) in [("", 1), (" \r\n", 1), (r#"{"wins":null}"#, 1), ("\u{feff}{\"Wins\": \"3\"}\r\n", 3)] {
        let code = server.post("/api/parties", body).await.json()["code"].as_str().unwrap().to_lowercase();
        let settings = json!({"rules": "classic", "wins": wins, "players": null, "seed": null, "pace": null,
            "terms": "plain", "pps": null, "locked": false, "names": "free"});
        let summary = server.json(&format!("/api/parties/{}-{}", &code[..3], &code[3..])).await;
        let id = summary["id"].as_str().filter(|id| id.len() == 16).unwrap();
        let empty = json!({"id": id, "settings": settings, "members": [], "rounds": [], "series": [], "winner": null});
        assert_eq!(summary, empty);
    }
    for (body, cause) in [
        (r#"{"wins":100}"#, "wins"),
        (r#"{"wins":1.5}"#, "wins"),
        (r#"{"players":1}"#, "players"),
        (r#"{"players":101}"#, "players"),
        (r#"{"locked":"shut"}"#, "locked"),
        (r#"{"names":"rude"}"#, "names"),
        (r#"{"pace":true}"#, "pace"),
        (r#"{"pps":5.1}"#, "0.1 to 5"),
        (r#"{"terms":"league"}"#, "rules=srs"),
        (r#"{"seed":-1}"#, "seed"),
        (r#"{"rules":["srs"]}"#, "rules"),
        (r#"{"rounds\n":3}"#, "rounds"),
        ("wins=3", "JSON object"),
        ("[]", "JSON object"),
        (&format!("{{{}}}", " ".repeat(1024)), "1 KiB"),
    ] {
        let reply = server.post("/api/parties", body).await;
        assert!(
            reply.status == 400 && reply.body.contains(cause) && reply.body.lines().count() == 1,
            "{body}: {reply:?}"
        );
    }
}

#[tokio::test]
async fn an_unknown_code_gets_404_and_a_taken_name_or_a_full_party_409() {
    let server = Server::start(&[]);
    for code in ["CDF234", "x", "%FF%20"] {
        assert_eq!(server.handshake(&format!("/ws?party={code}&name=a"), "").await.0, 404);
    }
    assert_eq!(server.get("/api/parties/CDF234").await.status, 404);

    let party = Party::create(&server, json!({})).await;
    let _page = party.page(&server, json!({"join": {"secret": party.host, "name": "Host"}})).await;
    let path = |name: &str| format!("/ws?party={}&name={name}", party.code);
    let mut players = vec![party.enter(&server, "Ada").await];
    for name in ["ADA", "host"] {
        assert_eq!(server.handshake(&path(name), "").await.0, 409);
        assert!(server.get(&path(name)).await.body.contains("has this name"));
    }
    assert_eq!(server.get(&path("free")).await.status, 426);
    for number in 0..98 {
        players.push(party.enter(&server, &number.to_string()).await);
    }
    assert_eq!(server.handshake(&path("more"), "").await.0, 409);
    assert!(server.get(&path("more")).await.body.contains("full"));
    players.pop();
    eventually("a free place", async || server.handshake(&path("more"), "").await.0 == 101).await;
}

#[tokio::test]
async fn the_qr_code_is_a_picture_of_a_short_link() {
    let server = Server::start(&[]);
    let qr = async |page: &str| server.get(&format!("/api/parties/CDF234/qr.svg?page={page}")).await;
    let (one, other) = (qr("http://a/%3Cscript%3E").await, qr("http://b/").await);
    assert_eq!(one.header("content-type"), Some("image/svg+xml"));
    assert!(one.body.contains("<svg") && !one.body.contains("script") && one.body != other.body);
    assert_eq!(qr(&"a".repeat(300)).await.status, 400);
}
