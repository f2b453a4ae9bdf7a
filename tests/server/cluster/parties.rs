//! A party whose members are on several servers.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use sqlx::{AnyConnection, Connection};
use tokio::time::sleep;

use super::rig::{Broker, CLEAR, Condition, Relay, joined, joined_with};
use crate::harness::{Client, Server, eventually};
use crate::parties::players::keys_and_controls_work;
use crate::parties::{Party, drop_out, ending};
use crate::postgres::Postgres;
use crate::solver::Solver;

/// The first server makes a party, and the players `0`, `1` and `2` connect to the server of their number.
async fn three_servers(broker: &Broker) -> ([Server; 3], Party, [Client; 3]) {
    let servers = [broker.server().await, broker.server().await, broker.server().await];
    for server in &servers {
        server.reaches("peers", 2).await;
    }
    let party = Party::create(&servers[0], json!({"players": 3, "seed": 3})).await;
    let enter = async |number: usize| party.enter(&servers[number], &format!("{number}&extras=on")).await;
    let players = [enter(0).await, enter(1).await, enter(2).await];
    (servers, party, players)
}

#[tokio::test]
async fn a_round_outlasts_a_restart_of_the_broker_and_is_seen_from_any_server() {
    let Some(mut broker) = Broker::start(&[]) else { return };
    let ([zero, one, two], party, [mut a, mut b, mut c]) = three_servers(&broker).await;
    assert_eq!(two.handshake(&format!("/ws?party={}&name=1", party.code), "").await.0, 409);
    assert_eq!(two.handshake("/ws?party=CDF234&name=1", "").await.0, 404);
    let (mut host, you) = party.page(&two, json!({"watch": {"secret": party.host}})).await;
    assert_eq!((&you["host"], &host.until("boards").await["boards"][1]["name"]), (&json!(true), &json!("1")));
    let mut latecomer = party.enter(&one, "late").await;
    let mut solver = Solver::new(b.until("live").await);
    assert_eq!(b.until("other").await["other"]["name"], "2");

    broker.kill();
    host.send(r#"{"settings":{"players":2}}"#).await;
    // The first keys are sent while there is no broker.
    let restart = async {
        sleep(Duration::from_millis(200)).await;
        broker.restart();
    };
    let (sent, ()) = tokio::join!(solver.clear_rows(&mut b), restart);
    assert_eq!(c.until("incoming").await["incoming"], sent);
    assert_eq!([drop_out(&mut c).await, drop_out(&mut a).await], [json!(["gameover", 3]), json!(["gameover", 2])]);
    assert_eq!(ending(&mut b).await, json!(["win", 1]));
    while host.until("party").await["party"]["winner"] != "1" {}
    assert_eq!(party.summary(&one).await, party.summary(&zero).await);
    let _again = party.enter(&two, "1").await;
    assert_eq!(latecomer.next().await, json!({"countdown": 3}));
}

#[tokio::test]
async fn an_outage_of_five_seconds_at_the_start_of_a_round_loses_no_member_and_no_key() {
    let survive = async |condition| {
        let Some(broker) = Broker::start(&[]) else { return };
        let relay = Relay::to(&broker).await;
        let (home, edge) = (broker.server().await, joined(relay.port).await);
        edge.reaches("peers", 1).await;
        let party = Party::create(&home, json!({"players": 2})).await;
        let (mut page, _) = party.page(&edge, json!({"join": {"secret": party.host}})).await;
        let mut untimed = party.enter(&edge, "untimed&extras=on").await;
        // A timed player who has waited must answer pings in the countdown.
        let mut timed = party.enter(&edge, "timed&timed=on").await;
        tokio::join!(untimed.until("countdown"), timed.until("countdown"));

        relay.set(condition);
        page.send(r#"{"name":"Eve"}"#).await;
        let outage = async {
            sleep(Duration::from_secs(4)).await;
            for key in ["drop", "drop", "sync"] {
                untimed.send(key).await;
            }
            sleep(Duration::from_secs(1)).await;
            relay.set(CLEAR);
            untimed.until("live").await;
            let mut locks = 0;
            while let message = untimed.next().await
                && message.get("sync").is_none()
            {
                locks += usize::from(message.get("board").is_some());
            }
            assert_eq!(locks, 2);
        };
        let renamed = async { while page.until("you").await["you"]["name"] != "Eve" {} };
        tokio::join!(outage, timed.until("token"), renamed);
        assert_eq!(home.health().await["games"], 2);
    };
    tokio::join!(survive(Condition::Cut), survive(Condition::Silent));
}

#[tokio::test]
async fn the_host_gets_into_a_full_party_through_another_server() {
    let Some(broker) = Broker::start(&[]) else { return };
    let (home, other) = (broker.server().await, broker.server().await);
    other.reaches("peers", 1).await;
    let party = Party::create(&home, json!({})).await;
    let join = async |number: u8| party.page(&home, json!({"join": {"secret": format!("{number:032}")}})).await;
    let _members = join_all((0..100).map(join)).await;
    let (_host, you) = party.page(&other, json!({"join": {"secret": party.host}})).await;
    assert_eq!(you, json!({"name": null, "ticket": null, "host": true}));
}

#[tokio::test]
async fn keys_and_the_hosts_controls_work_through_another_server() {
    let (Some(broker), Some(postgres)) = (Broker::start(&[]), Postgres::start()) else { return };
    let flags = ["--database", &postgres.url()];
    let (home, edge) = (joined_with(broker.port, &flags).await, joined_with(broker.port, &flags).await);
    edge.reaches("peers", 1).await;
    keys_and_controls_work(&home, &edge, &postgres.url()).await;
}

#[tokio::test]
async fn a_series_goes_on_with_its_score_after_its_server_is_lost() {
    let (Some(broker), Some(postgres)) = (Broker::start(&[]), Postgres::start()) else { return };
    let flags = ["--database", &postgres.url()];
    let mut home = joined_with(broker.port, &flags).await;
    let (one, two) = (joined_with(broker.port, &flags).await, joined_with(broker.port, &flags).await);
    let party = Party::create(&home, json!({"players": 2, "wins": 3})).await;
    let play_round = async || {
        let (mut winner, mut loser) = (party.enter(&one, "Ada").await, party.enter(&two, "Bob").await);
        tokio::join!(winner.until("live"), loser.until("live"));
        assert_eq!(
            [drop_out(&mut loser).await, ending(&mut winner).await],
            [json!(["gameover", 2]), json!(["win", 1])]
        );
    };
    play_round().await;
    eventually("the win", async || party.column(&one, "wins").await == json!([1, 0])).await;
    sqlx::any::install_default_drivers();
    let mut database = AnyConnection::connect(&postgres.url()).await.unwrap();
    let saved = r#"SELECT 1 FROM parties WHERE state LIKE '%"wins":1%'"#;
    eventually("the saved win", async || sqlx::query(saved).fetch_optional(&mut database).await.unwrap().is_some())
        .await;
    home.process.kill().unwrap();

    let path = format!("/api/parties/{}", party.code);
    let is_back = async |server: &Server| server.get(&path).await.status == 200;
    eventually("the party", async || tokio::join!(is_back(&one), is_back(&two)) == (true, true)).await;
    play_round().await;
    for server in [&one, &two] {
        eventually("the second win", async || party.column(server, "wins").await == json!([2, 0])).await;
    }
}

#[tokio::test]
async fn losing_a_members_server_is_that_member_leaving() {
    let Some(broker) = Broker::start(&[]) else { return };
    let ([zero, _one, mut two], party, [mut a, mut b, mut c]) = three_servers(&broker).await;
    c.until("live").await;
    while b.until("other").await["other"]["name"] != "2" {}
    two.process.kill().unwrap();
    while b.until("other").await["other"]["name"] != "0" {}
    assert_eq!([drop_out(&mut a).await, ending(&mut b).await], [json!(["gameover", 2]), json!(["win", 1])]);
    assert_eq!(party.summary(&zero).await["rounds"][0]["places"], json!(["1", "0", "2"]));
}

#[tokio::test]
async fn losing_the_partys_server_aborts_the_round() {
    let Some(broker) = Broker::start(&[]) else { return };
    let ([mut zero, one, two], party, [_a, mut b, mut c]) = three_servers(&broker).await;
    let (mut latecomer, (mut page, _)) =
        (party.enter(&one, "late").await, party.page(&two, json!({"watch": {}})).await);
    tokio::join!(b.until("other"), c.until("other"));
    zero.process.kill().unwrap();
    for ending in [drop_out(&mut b).await, ending(&mut c).await, ending(&mut latecomer).await] {
        assert_eq!(ending, json!(["aborted", null]));
    }
    let (messages, code) = page.rest().await;
    assert!(code.is_none() && messages.iter().all(|message| message.get("closed").is_none()), "it must come back");
    eventually("the party's end", async || one.get(&format!("/api/parties/{}", party.code)).await.status == 404).await;
}
