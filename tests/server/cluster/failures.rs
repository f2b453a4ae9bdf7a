//! Servers, brokers and links that fail.

use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};

use super::rig::{Broker, CLEAR, Condition, Relay, joined};
use super::{STILL, watch_remote};
use crate::harness::{Client, Server, eventually};
use crate::solver::Solver;
use crate::versus::{start_match, top_out};

/// Plays a solo game, key for key, for this many seconds.
async fn keep_playing(solo: &mut Client, seconds: u64) {
    let end = Instant::now() + Duration::from_secs(seconds);
    while Instant::now() < end {
        assert_eq!(solo.ask("left right").await, json!({"live": [2, 0, 4, 3, 16]}));
        sleep(Duration::from_millis(100)).await;
    }
}

#[tokio::test]
async fn losing_a_server_aborts_its_matches_tells_its_watchers_and_unlists_its_games() {
    let lose = async |politely: bool, is_home: bool| {
        let Some(broker) = Broker::start(&[]) else { return };
        let [home, edge] = broker.home_and_edge(broker.port, &[]).await;
        let (one, mut two) = if is_home { (edge, home) } else { (home, edge) };
        let [(mut a, _), (mut b, second)] = start_match([&one, &two], "room=r&extras=on").await;
        let (mut watcher, _) = watch_remote(&one, &second["id"]).await;
        assert_eq!(one.health().await["peers"], 1);
        let start = Instant::now();
        if politely {
            two.signal("TERM");
        } else {
            two.process.kill().unwrap();
        }
        let (last_words, code) = b.rest().await;
        assert!(last_words.iter().all(|message| message.get("event").is_none()));
        assert_eq!(code, politely.then_some(1001));

        assert_eq!(a.until("event").await, json!({"event": "aborted"}));
        assert_eq!(start.elapsed().as_secs() >= 9, !politely, "a goodbye spares the wait, and nothing else does");
        assert_eq!(watcher.until("event").await["event"], "aborted");
        one.reaches("peers", 0).await;
        eventually("an empty list", async || watcher.ask("?").await == json!({"alive": []})).await;
    };
    tokio::join!(lose(true, true), lose(true, false), lose(false, true), lose(false, false));
}

#[tokio::test]
async fn a_short_break_loses_no_row() {
    let survive = async |condition, seconds| {
        let Some(broker) = Broker::start(&[]) else { return };
        let relay = Relay::to(&broker).await;
        let [one, two] = broker.home_and_edge(relay.port, &[]).await;
        let [(mut a, first), (mut b, _)] = start_match([&one, &two], "room=r&extras=on").await;
        let (mut watcher, _) = watch_remote(&two, &first["id"]).await;
        let (mut solo, _) = one.play(STILL).await;

        relay.set(condition);
        let mut solver = Solver::new(first);
        let attack = async { solver.clear_rows(&mut a).await + solver.clear_rows(&mut a).await };
        let (sent, ()) = tokio::join!(attack, keep_playing(&mut solo, seconds));
        relay.set(CLEAR);
        while b.until("incoming").await["incoming"] != sent {}
        while watcher.until("lines").await["lines"] != sent {}
        top_out(&mut a).await;
        let (rest, _) = b.rest().await;
        assert!(rest.iter().all(|message| message["incoming"].as_u64() <= Some(sent as u64)));
        assert_eq!(rest.last().unwrap()["event"], "win");
    };
    tokio::join!(survive(Condition::Cut, 3), survive(Condition::Silent, 3), survive(Condition::Silent, 5));
}

#[tokio::test]
async fn a_timed_player_loses_no_key_to_an_outage_that_is_longer_than_a_player_may_lag() {
    let Some(broker) = Broker::start(&[]) else { return };
    let relay = Relay::to(&broker).await;
    let [home, edge] = broker.home_and_edge(relay.port, &[]).await;
    let [_local, (mut piped, _)] = start_match([&home, &edge], "room=r&timed=on").await;
    relay.set(Condition::Cut);
    edge.reaches("cluster", "disconnected").await;
    piped.send("left@1").await;
    sleep(Duration::from_millis(5500)).await;
    relay.set(CLEAR);
    let reply = piped.until("ack").await;
    assert_eq!((&reply["ack"], reply.get("discarded")), (&json!(1), None));
}

#[tokio::test]
async fn a_long_break_aborts_only_what_crosses_it() {
    let Some(broker) = Broker::start(&[]) else { return };
    let relay = Relay::to(&broker).await;
    let (one, two) = (joined(relay.port).await, broker.server().await);
    let ([(mut a, _), (mut b, _)], [(mut c, _), (mut d, _)]) =
        tokio::join!(start_match([&one, &two], "room=far"), start_match([&one, &one], "room=near"));
    let (mut solo, _) = one.play(STILL).await;

    relay.set(Condition::Silent);
    keep_playing(&mut solo, 12).await;
    assert_eq!(one.health().await["cluster"], "disconnected");
    relay.set(CLEAR);
    assert_eq!([a.until("event").await["event"].take(), b.until("event").await["event"].take()], ["aborted"; 2]);
    top_out(&mut c).await;
    assert_eq!(d.until("event").await["event"], "win");
    start_match([&one, &two], "room=far").await;
}

#[tokio::test]
async fn servers_start_before_the_broker_and_a_match_outlives_its_restart() {
    let Some(mut broker) = Broker::start(&[]) else { return };
    broker.kill();
    let [one, two] = [(); 2].map(|()| Server::start(&["--nats", &format!("127.0.0.1:{}", broker.port)]));
    let health = one.health().await;
    assert_eq!((&health["cluster"], &health["peers"]), (&json!("disconnected"), &json!(0)));
    let ((mut a, _), (mut b, _)) = (one.play("room=r").await, two.play("room=r").await);
    let (mut solo, first) = one.play(STILL).await;
    assert_eq!(one.connect("/snoop").await.ask("?").await, json!({"alive": [first["id"]]}));
    keep_playing(&mut solo, 2).await;
    assert!(one.log().lines().count() <= 3, "retries were logged: {}", one.log());

    broker.restart();
    tokio::join!(a.until("live"), b.until("live"));
    broker.kill();
    let back = Instant::now() + Duration::from_secs(2);
    two.reaches("cluster", "disconnected").await;
    let restart = async {
        sleep_until(back).await;
        broker.restart();
    };
    assert_eq!(tokio::join!(top_out(&mut a), restart).0["event"], "gameover");
    drop(a);
    assert_eq!(b.until("event").await["event"], "win");
    keep_playing(&mut solo, 1).await;
}
