//! Players on two servers with one PostgreSQL.

use futures_util::future::join_all;
use serde_json::json;

use super::closed::assert_closed;
use super::{WRONG_KEY, claim, printed_key, socket_status, try_claim};
use crate::cluster::rig::{Broker, joined_with};
use crate::folder::Folder;
use crate::harness::eventually;
use crate::postgres::Postgres;
use crate::results::{id, result};
use crate::versus::top_out;

#[tokio::test]
async fn a_player_is_the_same_on_each_server_also_while_the_database_is_down() {
    let (Some(broker), Some(postgres)) = (Broker::start(&[]), Postgres::start()) else { return };
    let [home, edge] = broker.home_and_edge(broker.port, &["--database", &postgres.url()]).await;
    let claims = [(&home, "Bob"), (&edge, "Bob"), (&home, "B0b"), (&edge, "BOB")];
    let replies = join_all(claims.map(|(server, name)| try_claim(server, name))).await;
    let mut statuses: Vec<_> = replies.iter().map(|reply| reply.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409, 409]);

    // The player is piped, and the guest is at home.
    let key = claim(&home, "Ada").await;
    let (mut guest, _) = home.play("room=r&extras=on&name=ada").await;
    let (mut player, _) = edge.play(&format!("room=r&extras=on&key={key}")).await;
    let [of_guest, of_player] = [id(&guest.until("id").await), id(&player.until("id").await)];
    let [seen_guest, seen_player] = [player.until("other").await, guest.until("other").await];
    assert_eq!((&seen_guest["other"]["name"], &seen_guest["other"]["guest"]), (&json!("ada"), &json!(true)));
    assert_eq!((&seen_player["other"]["name"], seen_player["other"].get("guest")), (&json!("Ada"), None));
    top_out(&mut player).await;
    guest.until("event").await;
    result(&edge, &of_guest).await;
    assert_eq!(result(&edge, &of_player).await["guest_opponents"], json!(["ada"]));

    assert_eq!(edge.with_key("POST", "/api/players/Ada/name", &key, r#"{"name":"Eve"}"#).await.status, 200);
    assert_eq!(result(&home, &of_guest).await["opponents"], json!(["Eve"]));
    assert_eq!(home.with_key("DELETE", "/api/players/Eve", &key, "").await.status, 204);
    let kept = result(&home, &of_guest).await;
    assert_eq!((&kept["place"], &kept["opponents"], &kept["replay"]), (&json!(1), &json!([of_player]), &json!(true)));
    assert_eq!(home.download(&format!("/api/games/{of_player}")).await.status, 404);
    eventually("the key refused", async || socket_status(&edge, &format!("/ws?key={key}")).await == 401).await;

    let key = claim(&edge, "Kim").await;
    assert!(postgres.stop());
    assert_eq!(socket_status(&edge, &format!("/ws?key={key}")).await, 101);
    assert_eq!(socket_status(&edge, &format!("/ws?key={WRONG_KEY}")).await, 503);
    assert_eq!(try_claim(&edge, "Joe").await.status, 503);
}

#[tokio::test]
async fn one_closed_server_closes_its_cluster() {
    let (folder, Some(broker)) = (Folder::create(), Broker::start(&[])) else { return };
    let database = folder.path("class.db");
    let key = printed_key(&database, ["add", "Ada"]);
    let closed = joined_with(broker.port, &["--closed", "--database", &database]).await;
    let other = joined_with(broker.port, &["--database", &database]).await;
    other.logs("closed too").await;
    assert_closed(&other, &key).await;

    let (_player, first) = closed.play(&format!("extras=on&key={key}")).await;
    assert_eq!(other.connect(&format!("/snoop?key={key}")).await.ask(&id(&first)).await["name"], "Ada");
    let party = closed.with_key("POST", "/api/parties", &key, "").await.json()["code"].take();
    let path = format!("/api/parties/{}/lobby", party.as_str().unwrap());
    let (status, mut tcp) = other.handshake(&path, &format!("Sec-WebSocket-Protocol: tetris, key.{key}\r\n")).await;
    let mut head = [0; 1024];
    let size = tokio::io::AsyncReadExt::read(&mut tcp, &mut head).await.unwrap();
    assert!(status == 101 && String::from_utf8_lossy(&head[..size]).contains("sec-websocket-protocol: tetris\r\n"));
}
