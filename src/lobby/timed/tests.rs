//! Timed games on paused time, over connections that the test can lose.

mod page;
mod pages;
mod ranks;
mod words;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, WeakUnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep, timeout};

use super::*;
use crate::engine::Key;
use crate::game::tests::ms;
use crate::lobby::Received;
use crate::lobby::rejoins::Found;
use crate::lobby::tests::{lobby, new_game, next_id, request};
use crate::protocol::{Event, Token};

/// The server's end of a connection. It answers pings only with the third field, which lasts for a script's countdown.
struct Near(UnboundedReceiver<Received>, UnboundedSender<String>, Option<WeakUnboundedSender<Received>>);

/// The client's end. Dropping it loses the connection.
struct Far(UnboundedSender<Received>, UnboundedReceiver<String>);

impl Connection for Near {
    fn send(&mut self, text: String) {
        self.2.take_if(|_| text.contains("token"));
        let _ = self.1.send(text);
    }

    fn ping(&mut self) {
        self.2.as_ref().and_then(|pongs| pongs.upgrade()?.send(Received::Pong).ok());
    }

    fn is_behind(&self) -> bool {
        false
    }

    fn receive(&mut self) -> BoxFuture<'_, Received> {
        Box::pin(async { self.0.recv().await.unwrap_or(Received::Lost) })
    }

    fn close(self: Box<Self>, _: Closing) -> BoxFuture<'static, ()> {
        Box::pin(async {})
    }
}

fn connection() -> (Box<Near>, Far) {
    let (up, down) = (unbounded_channel(), unbounded_channel());
    (Box::new(Near(up.1, down.0, None)), Far(up.0, down.1))
}

fn start(lobby: &Arc<Lobby>, query: &str) -> Far {
    let game = new_game(&format!("timed=on&{query}"));
    let (mut admission, (mut near, far)) = (lobby.admit(next_id(), &game).unwrap(), connection());
    // A recorded game competes here in spite of its seed.
    if let Admission::Solo(start) = &mut admission
        && let Some(recorder) = &mut start.witnesses.recorder
    {
        recorder.contest = Ok(if query.contains("goal=") { "sprint-40" } else { "marathon" }.parse().unwrap());
    }
    near.2 = (!query.contains("engine=") && !query.contains("name=dead")).then(|| far.0.downgrade());
    tokio::spawn(lobby.clone().play_timed(admission, query.contains("engine="), near, None));
    far
}

fn token(first: &Value) -> Token {
    serde_json::from_value(first["token"].clone()).unwrap()
}

fn rejoin(lobby: &Lobby, token: Token) -> Result<Far, Event> {
    let (near, far) = connection();
    match lobby.rejoins.find(token) {
        Found::Running(game) => {
            game.hand_over(near).now_or_never().expect("the game takes no connection");
            Ok(far)
        }
        Found::Ended(event) => Err(event),
        Found::Unknown => panic!("an unknown token"),
    }
}

impl Far {
    fn send(&self, frame: &str) {
        self.0.send(Received::Text(frame.into())).unwrap();
    }

    async fn until(&mut self, key: &str) -> Value {
        loop {
            let text = timeout(ms(3_600_000), self.1.recv()).await.unwrap().unwrap();
            let message: Value = serde_json::from_str(&text).unwrap();
            if message.get(key).is_some() {
                return message;
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_solo_game_waits_for_its_player_and_for_ten_minutes_for_a_lost_one() {
    let lobby = lobby();
    let mut player = start(&lobby, "tiles=O");
    let token = token(&player.until("token").await);
    sleep(ms(900_000)).await;
    player.send("left@499 @500");
    assert_eq!(player.until("ack").await, json!({"ack": 1, "at": 500, "clock": 900_000}));

    drop(player);
    sleep(ms(599_000)).await;
    let whole = rejoin(&lobby, token).unwrap().until("ack").await;
    assert_eq!((&whole["live"], &whole["ack"]), (&json!([1, 0, 3, 2, 17]), &json!(1)));
    sleep(ms(600_001)).await;
    assert_eq!((rejoin(&lobby, token).err(), lobby.runner.registry.games()), (Some(Event::Left), 0));
    sleep(ms(600_001)).await;
    assert!(matches!(lobby.rejoins.find(token), Found::Unknown));
}

#[tokio::test(start_paused = true)]
async fn a_stamp_far_ahead_counts_as_a_second_ahead_and_is_corrected() {
    let mut player = start(&lobby(), "tiles=O");
    player.until("token").await;
    sleep(ms(600)).await;
    player.send("left@99999999999999999999999 right@5 right@6");
    let correction = player.until("live").await;
    assert_eq!((&correction["at"], &correction["live"]), (&json!(1600), &json!([1, 0, 5, 4, 15])));
}

#[tokio::test(start_paused = true)]
async fn a_match_is_played_on_five_seconds_behind_and_older_keys_are_discarded() {
    let lobby = lobby();
    let (mut timed, _untimed) = (start(&lobby, "room=r"), request(&lobby, "room=r"));
    timed.until("token").await;
    sleep(ms(4900)).await;
    timed.send("left@10");
    assert_eq!(timed.until("ack").await, json!({"ack": 1, "at": 10, "clock": 4900, "watched": true}));
    sleep(ms(3130)).await;
    timed.send("drop@2900 left@3100");
    let correction = timed.until("live").await;
    assert_eq!([&correction["discarded"], &correction["at"], &correction["live"][2]], [1, 3100, 2]);
    assert_eq!(correction["board"], json!(vec![0; 20]));
}

#[tokio::test(start_paused = true)]
async fn an_opponent_sees_a_lost_or_silent_player_reconnecting_and_gone_after_twenty_seconds() {
    for (lost, noticed) in [(true, 0), (false, 2000)] {
        let lobby = lobby();
        let (mut timed, mut untimed) = (start(&lobby, "room=r"), request(&lobby, "room=r"));
        let token = token(&timed.until("token").await);
        let _silent = (!lost).then_some(timed);
        let mut seen = Vec::new();
        while seen.len() < 2 {
            let (time, message) = untimed.timed().await;
            let news = message["other"].get("reconnecting").or(message.get("event"));
            seen.extend(news.map(|news| ((time - 3000) / 100 * 100, news.clone())));
        }
        assert_eq!(seen, [(noticed, json!(true)), (20_000, json!("opponent-left"))]);
        assert_eq!(rejoin(&lobby, token).err(), Some(Event::Left));
    }
}

#[tokio::test(start_paused = true)]
async fn a_rejoined_match_shows_the_whole_opponent_again() {
    let lobby = lobby();
    let (mut timed, mut untimed) = (start(&lobby, "room=r"), request(&lobby, "room=r"));
    let token = token(&timed.until("token").await);
    drop(timed);
    sleep(ms(19_000)).await;
    let mut timed = rejoin(&lobby, token).unwrap();
    assert!((13_900..=14_000).contains(&timed.until("board").await["at"].as_u64().unwrap()));
    assert!(timed.until("other").await["other"]["id"].is_string());
    while untimed.timed().await.1["other"]["reconnecting"] != false {}
}

#[tokio::test(start_paused = true)]
async fn a_lagging_player_wins_only_at_the_time_of_the_top_out() {
    for (last_frame, event) in [("@3000".to_string(), "win"), ("drop@2999 ".repeat(30), "gameover")] {
        let lobby = lobby();
        let (mut lagging, untimed) = (start(&lobby, "room=r"), request(&lobby, "room=r"));
        lagging.until("token").await;
        sleep(ms(3000)).await;
        (0..30).for_each(|_| untimed.press("drop"));
        sleep(ms(1000)).await;
        lagging.send("@2999");
        assert_eq!(lagging.until("ack").await.get("event"), None);
        lagging.send(&last_frame);
        assert_eq!(lagging.until("ack").await["event"], event);
    }
}

#[tokio::test(start_paused = true)]
async fn an_untimed_player_too_must_last_until_the_top_out() {
    let lobby = lobby();
    let (mut ahead, mut untimed) = (start(&lobby, "room=r"), request(&lobby, "room=r"));
    ahead.until("token").await;
    let began = Instant::now();
    ahead.send(&"drop@900 ".repeat(30));
    while untimed.timed().await.1["event"] != "win" {}
    assert_eq!(began.elapsed(), ms(900));
}

#[tokio::test(start_paused = true)]
async fn a_page_that_meets_its_own_dead_socket_goes_back_to_waiting() {
    let lobby = lobby();
    let (_dead, mut page) = (start(&lobby, "room=r&engine=any"), start(&lobby, "room=r&engine=any"));
    page.until("countdown").await;
    for _ in 0..10 {
        sleep(ms(1000)).await;
        page.send("@0");
    }
    assert_eq!((lobby.runner.registry.games(), lobby.rooms.waiting().len()), (0, 1));
    page.until("waiting").await;
}

#[tokio::test(start_paused = true)]
async fn a_pace_binds_a_timed_player_whatever_its_stamps_say() {
    let mut player = start(&lobby(), "tiles=O&gravity=off&pace=2");
    assert_eq!(player.until("token").await["pace"], 2);
    player.send("drop@0 drop@0 left@1 drop@2");
    player.send("drop@3 right@4");
    for (keys, time) in [(3, 500), (4, 1000), (6, 1500)] {
        let correction = player.until("board").await;
        assert_eq!([&correction["ack"], &correction["at"], &correction["clock"]], [keys, time, time]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_timed_player_who_does_not_answer_the_countdown_is_dropped() {
    let lobby = lobby();
    let _dead = start(&lobby, "room=r&name=dead");
    sleep(ms(60_000)).await;
    let mut next = request(&lobby, "room=r");
    for count in [3, 2, 1] {
        assert_eq!(next.timed().await.1, json!({"countdown": count}));
    }
    assert_eq!(next.timed().await, (2600, json!({"waiting": true})));
}

#[tokio::test(start_paused = true)]
async fn a_drain_waits_twenty_seconds_for_a_solo_player_who_is_away() {
    let lobby = lobby();
    let token = token(&start(&lobby, "tiles=O").until("token").await);
    let began = Instant::now();
    lobby.runner.drain().await;
    assert_eq!(began.elapsed(), ms(20_000));
    let mut back = rejoin(&lobby, token).unwrap();
    back.until("token").await;
    assert!(timeout(ms(60_000), lobby.runner.drain()).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn a_pipe_that_is_lost_for_good_aborts_a_match_and_leaves_a_solo_game_waiting() {
    let lobby = lobby();
    let (mut solo, mut timed, mut untimed) = (start(&lobby, ""), start(&lobby, "room=r"), request(&lobby, "room=r"));
    let tokens = [token(&solo.until("token").await), token(&timed.until("token").await)];
    for player in [&solo, &timed] {
        player.0.send(Received::CutOff).unwrap();
    }
    while untimed.timed().await.1["event"] != "aborted" {}
    assert_eq!(tokens.map(|token| rejoin(&lobby, token).err()), [None, Some(Event::Aborted)]);
}
