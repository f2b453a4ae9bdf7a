//! The upgrade's headers.

use crate::harness::Server;

#[tokio::test]
async fn upgrade_may_be_on_any_connection_line_and_the_key_must_be_one() {
    let server = Server::start(&[]);
    assert_eq!(server.handshake("/ws", "Connection: keep-alive\r\n").await.0, 101);
    for key in ["x", "", "dGhlIHNhbXBsZSBub25jZQ", "dGhlIHNhbXBsZSBub25jZSE=", "dGhlIHNhbXBsZSBub25j!Q=="] {
        assert_eq!(server.handshake("/ws", &format!("Sec-WebSocket-Key: {key}\r\n")).await.0, 400, "{key}");
    }
    assert_eq!(server.get("/ws").await.status, 426);
}
