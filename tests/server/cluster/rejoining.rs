//! A timed game that is rejoined on another server.

use serde_json::json;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use super::rig::{Broker, CLEAR, Condition, Relay, joined};
use crate::harness::eventually;
use crate::timed::{rejoin, rejoin_at_once};
use crate::versus::{start_match, top_out};

#[tokio::test]
async fn a_match_goes_on_through_the_other_server_to_its_end() {
    let Some(broker) = Broker::start(&[]) else { return };
    let [one, two] = broker.home_and_edge(broker.port, &[]).await;
    let [(mut old, first), (mut opponent, _)] = start_match([&one, &two], "room=r&timed=on").await;
    old.send("left@1").await;
    old.until("ack").await;
    let (mut new, whole) = two.play(&rejoin(&first)).await;
    assert_eq!((&whole["ack"], old.rest().await.1), (&json!(1), Some(4000)));
    assert!(new.until("other").await["other"]["board"].is_array());

    top_out(&mut new).await;
    opponent.send("@999999").await;
    assert_eq!(opponent.until("event").await["event"], "win");
    assert_eq!(two.get(&format!("/ws?{}", rejoin(&first))).await.header("tetris-event"), Some("gameover"));
    assert_eq!(two.get(&format!("/ws?rejoin={}", "0".repeat(32))).await.status, 404);
}

#[tokio::test]
async fn a_player_who_came_back_to_a_match_is_told_when_its_home_is_lost() {
    let Some(broker) = Broker::start(&[]) else { return };
    let [home, edge] = broker.home_and_edge(broker.port, &[]).await;
    let [(_old, first), _opponent] = start_match([&home, &edge], "room=r&timed=on").await;
    let (mut new, _) = edge.play(&rejoin(&first)).await;
    new.until("other").await;
    home.signal("TERM");
    assert_eq!(new.until("event").await, json!({"event": "aborted"}));
}

#[tokio::test]
async fn rejoins_at_once_through_the_other_server_each_replace_the_one_before() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    two.reaches("peers", 1).await;
    let (_client, first) = one.play("timed=on&tiles=O&gravity=off").await;
    rejoin_at_once(&two, &first, 20).await;
}

#[tokio::test]
async fn a_lost_pipe_drops_the_socket_and_the_game_waits_with_nothing_lost() {
    let Some(broker) = Broker::start(&[]) else { return };
    let relay = Relay::to(&broker).await;
    let (one, two) = (broker.server().await, joined(relay.port).await);
    two.reaches("peers", 1).await;
    let address = rejoin(&one.play("timed=on&tiles=O&gravity=off").await.1);
    let (mut client, _) = two.play(&address).await;
    assert_eq!(client.ask("left@1").await["ack"], 1);

    relay.set(Condition::Cut);
    two.reaches("cluster", "disconnected").await;
    assert_eq!(two.get(&format!("/ws?{address}")).await.status, 503);
    assert_eq!(client.rest().await, (vec![], None));
    relay.set(CLEAR);
    eventually("the game", async || two.get(&format!("/ws?{address}")).await.status == 426).await;
    let (mut client, whole) = two.play(&address).await;
    assert_eq!([&whole["ack"], &whole["live"][2]], [1, 3]);
    client.0.close(None).await.unwrap();
    one.reaches("games", 0).await;
}

#[tokio::test]
async fn a_page_that_goes_away_may_come_back_through_either_server() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (one, two) = (broker.server().await, broker.server().await);
    let (mut client, first) = one.play("timed=on&tiles=O&gravity=off").await;
    for (server, keys) in [(&two, 1), (&one, 2)] {
        assert_eq!(client.ask("left@1").await["ack"], keys);
        client.0.close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() })).await.unwrap();
        one.reaches("sockets", 0).await;
        let (next, whole) = server.play(&rejoin(&first)).await;
        assert_eq!(whole["ack"], keys);
        client = next;
    }
}
