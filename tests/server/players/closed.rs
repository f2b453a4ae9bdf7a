//! `--closed`.

use super::{WRONG_KEY, printed_key, socket_status};
use crate::folder::Folder;
use crate::harness::Server;
use crate::results::play_out;

/// Checks all that somebody without a key may try.
pub async fn assert_closed(server: &Server, key: &str) {
    let game = play_out(server, &format!("key={key}")).await;
    let party = server.with_key("POST", "/api/parties", key, "").await.json()["code"].take();
    let party = party.as_str().unwrap();
    let reads =
        ["games", "games.csv", "games/", "scores/classic", "names", "games/ID", "games/ID/result", "parties/CODE"];
    for path in reads.map(|path| format!("/api/{}", path.replace("ID", &game).replace("CODE", party))) {
        let with = async |key| server.with_key("GET", &path, key, "").await.status;
        assert_eq!([server.get(&path).await.status, with(WRONG_KEY).await, with(key).await], [401, 401, 200], "{path}");
    }
    let [in_party, lobby] = [format!("/ws?party={party}"), format!("/api/parties/{party}/lobby")];
    for path in ["/ws?name=Ada", "/ws/?room=r", "/ws?bot=easy", "/snoop", &in_party, &lobby] {
        let with_key = server.handshake(path, &format!("Authorization: Bearer {key}\r\n")).await.0;
        assert_eq!([socket_status(server, path).await, with_key], [401, 101], "{path}");
    }
    for path in ["/api/parties", &format!("/api/games/{game}/name")] {
        assert_eq!(server.post(path, "").await.status, 401, "{path}");
    }
    for (method, path) in [("POST", ""), ("POST", "/"), ("POST", "/Ada/name"), ("DELETE", "/Ada")] {
        assert_eq!(server.with_key(method, &format!("/api/players{path}"), key, r#"{"name":"Eve"}"#).await.status, 403);
    }
    assert_eq!(server.post("/api/players", r#"{"name":"Eve"}"#).await.status, 403);
    for path in ["/", "/scores", "/healthz", "/metrics"] {
        assert_eq!(server.get_with(path, "Accept-Encoding: identity\r\n").await.status, 200, "{path}");
    }
    assert_eq!(server.json("/api/me").await["closed"], true);
    assert_eq!(socket_status(server, "/ws?rules=srs&timed=on").await, 101);
}

#[tokio::test]
async fn only_an_unnamed_solo_game_needs_no_key() {
    let folder = Folder::create();
    let key = printed_key(&folder.path("new/class.db"), ["add", "Ada"]);
    let server = Server::start(&["--closed", "--database", &folder.path("new/class.db")]);
    assert_closed(&server, &key).await;
    assert_eq!(server.with_key("POST", "/api/players/Ada/key", &key, "").await.status, 200);
}
