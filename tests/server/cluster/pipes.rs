//! What a client sees of a pipe: refusals, limits, and moves between servers.

use serde_json::json;

use super::rig::Broker;
use crate::parties::Party;

#[tokio::test]
async fn a_refusal_is_the_same_through_any_server_and_each_server_keeps_its_limits() {
    let Some(broker) = Broker::start(&[]) else { return };
    let flags = ["--max-per-address", "1", "--trusted-proxy", "127.0.0.1"];
    let [home, edge] = broker.home_and_edge(broker.port, &flags).await;
    let party = Party::create(&home, json!({})).await;
    let _local = party.enter(&home, "Ada").await;

    let stranger = "X-Forwarded-For: 192.0.2.1\r\n";
    for (name, headers, status) in [("Ada", stranger, 409), ("Bob", stranger, 426), ("Bob", "", 429)] {
        let path = format!("/ws?party={}&name={name}", party.code);
        let (direct, piped) = (home.get_with(&path, headers).await, edge.get_with(&path, headers).await);
        assert_eq!((direct.status, piped.status, &piped.body), (status, status, &direct.body));
        for header in ["content-type", "retry-after", "upgrade"] {
            assert_eq!(piped.header(header), direct.header(header));
        }
        assert_eq!(edge.handshake(&path, headers).await.0, if status == 426 { 101 } else { status });
        edge.reaches("sockets", 0).await;
        home.reaches("sockets", 1).await;
    }
}

#[tokio::test]
async fn a_piped_player_who_breaks_a_limit_is_closed_and_has_left() {
    let Some(broker) = Broker::start(&[]) else { return };
    let [home, edge] = broker.home_and_edge(broker.port, &[]).await;
    let ((mut local, _), (mut piped, _)) = (home.play("room=r").await, edge.play("room=r").await);
    assert_eq!([local.next().await, piped.next().await], [json!({"countdown": 3}), json!({"countdown": 3})]);
    piped.send(&"x".repeat(2000)).await;
    assert_eq!(piped.rest().await.1, Some(1009));
    local.until("waiting").await;
}

#[tokio::test]
async fn a_player_who_has_moved_goes_on_waiting_when_that_server_stops() {
    let wait = async |query: &str| {
        let Some(broker) = Broker::start(&[]) else { return };
        let [home, edge] = broker.home_and_edge(broker.port, &[]).await;
        let ((mut leaver, _), (mut stayer, _)) = (home.play(query).await, edge.play(query).await);
        tokio::join!(leaver.until("countdown"), stayer.until("countdown"));
        drop(leaver);
        stayer.until("waiting").await;
        home.signal("TERM");
        edge.reaches("peers", 0).await;
        let _newcomer = edge.play(query).await;
        assert_eq!(stayer.next().await, json!({"countdown": 3}), "it is not told to wait a second time");
    };
    tokio::join!(wait("room=r"), wait("room=r&timed=on"));
}

#[tokio::test]
async fn pages_that_wait_hear_from_their_own_server_while_the_broker_is_down() {
    let Some(mut broker) = Broker::start(&[]) else { return };
    let (home, edge) = (broker.server().await, broker.server().await);
    let party = Party::create(&home, json!({})).await;
    let mut game = party.enter(&edge, &format!("Ada&timed=on&engine={}", tetris::wasm::version())).await;
    let answer = game.ask("@0").await;
    let (mut lobby, _) = party.page(&edge, json!({"watch": {}})).await;
    broker.kill();
    assert_eq!(game.next().await, answer);
    while lobby.next().await != json!({}) {}
}
