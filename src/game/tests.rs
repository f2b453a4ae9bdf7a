//! The clock, on paused time.

use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;
use tokio::time::{Instant, advance, sleep, timeout};

use super::*;
use crate::engine::{Goal, Pieces, Rules};
use crate::protocol::GameId;
use crate::rules::Ruleset;

/// The game's end of a [`Client`].
pub struct Scripted(UnboundedReceiver<FromPlayer>, UnboundedSender<(Instant, Value)>);

impl Player for Scripted {
    fn send(&mut self, message: &ToPlayer) {
        let _ = self.1.send((Instant::now(), json!(message)));
    }

    async fn key(&mut self) -> Option<FromPlayer> {
        self.0.recv().await
    }
}

pub struct Client {
    keys: UnboundedSender<FromPlayer>,
    messages: UnboundedReceiver<(Instant, Value)>,
    start: Instant,
    task: JoinHandle<()>,
}

impl Client {
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(play: impl FnOnce(Scripted) -> F) -> Client {
        let ((keys, from_client), (to_client, messages)) = (unbounded_channel(), unbounded_channel());
        Client { keys, messages, start: Instant::now(), task: tokio::spawn(play(Scripted(from_client, to_client))) }
    }

    pub fn press(&self, key: &str) {
        self.keys.send(FromPlayer::parse(key)).unwrap();
    }

    /// The next message, and the milliseconds from the start to its sending.
    pub async fn timed(&mut self) -> (u128, Value) {
        let (sent, message) = timeout(Duration::from_secs(3600), self.messages.recv()).await.unwrap().unwrap();
        ((sent - self.start).as_millis(), message)
    }

    pub async fn ask(&mut self, key: &str) -> Value {
        self.press(key);
        self.timed().await.1
    }

    /// Fails if the game is silent because it panicked.
    pub async fn is_silent(&mut self) -> bool {
        match timeout(Duration::from_secs(60), self.messages.recv()).await {
            Ok(Some(_)) => false,
            Ok(None) => (&mut self.task).await.map(|()| true).expect("the game's task failed"),
            Err(_) => true,
        }
    }
}

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A game of I pieces, its first message read.
async fn start(gravity: bool, extras: bool) -> Client {
    start_from(Setup { gravity, ..i_pieces(Ruleset::Classic) }, extras).await
}

fn i_pieces(ruleset: Ruleset) -> Setup {
    Setup::new(ruleset, Pieces::List("I".parse().unwrap()))
}

async fn start_srs(level: u8, goal: Option<u32>, board: &str) -> Client {
    start_from(
        Setup {
            rules: Rules::Srs { level, hold: None },
            goal: goal.map_or(Goal::Endless, Goal::Rows),
            board: board.parse().unwrap(),
            ..i_pieces(Ruleset::Srs)
        },
        true,
    )
    .await
}

async fn start_from(setup: Setup, extras: bool) -> Client {
    let mut client = Client::spawn(async move |mut player| {
        Game::new(&setup, extras, Witnesses::new(GameId::UNKNOWN, None)).run(&mut player).await;
    });
    assert_eq!(client.timed().await.0, 0);
    client
}

#[tokio::test(start_paused = true)]
#[should_panic(expected = "the game's task failed")]
async fn a_game_that_panicked_does_not_pass_as_silent() {
    Client::spawn(async |_player| panic!("a fault")).is_silent().await;
}

#[tokio::test(start_paused = true)]
async fn a_key_never_overtakes_an_overdue_tick() {
    let mut client = start(true, false).await;
    client.press("left");
    advance(ms(700)).await;
    assert_eq!(client.timed().await.1["live"], json!([2, 0, 4, 4, 15]));
    assert_eq!(client.timed().await.1["live"], json!([2, 0, 3, 4, 15]));
}

#[tokio::test(start_paused = true)]
async fn under_srs_a_stall_is_neither_played_in_a_burst_nor_counted_in_a_sprint() {
    let mut client = start_srs(1, Some(1), "XXX....XXX").await;
    advance(ms(30_000)).await;
    assert_eq!(client.timed().await, (30_000, json!({"live": [2, 1, 4, 1, 18], "facing": 0})));
    assert_eq!(client.timed().await.0, 31_000);
    assert_eq!(client.ask("drop").await["ms"], 2000);
}

#[tokio::test(start_paused = true)]
async fn the_piece_falls_every_half_second_and_then_locks() {
    let mut client = start(true, false).await;
    for tick in 1..=16 {
        assert_eq!(client.timed().await, (500 * tick, json!({"live": [2, 0, 4, 3 + tick, 16 - tick]})));
    }
    let (time, lock) = client.timed().await;
    assert_eq!((time, &lock["board"][19]), (8500, &json!(2 << 15)));
}

#[tokio::test(start_paused = true)]
async fn keys_never_move_the_clock() {
    let mut client = start(true, false).await;
    for key in ["down", "left", "cw", "drop"] {
        sleep(ms(110)).await;
        client.ask(key).await;
    }
    assert_eq!(client.timed().await.0, 500);
}

#[tokio::test(start_paused = true)]
async fn a_stall_is_not_made_up_in_a_burst() {
    let mut client = start(true, false).await;
    advance(ms(2200)).await;
    assert_eq!([client.timed().await.0, client.timed().await.0, client.timed().await.0], [2200, 2500, 3000]);
}

#[tokio::test(start_paused = true)]
async fn without_gravity_time_does_nothing() {
    assert!(start(false, false).await.is_silent().await);
}

#[tokio::test(start_paused = true)]
async fn the_clock_stops_at_game_over() {
    let mut client = start(true, false).await;
    while client.ask("drop").await.get("event").is_none() {}
    assert!(client.is_silent().await);
}

#[tokio::test(start_paused = true)]
async fn resuming_goes_on_with_the_time_that_was_left() {
    let mut client = start(true, true).await;
    client.timed().await;
    sleep(ms(200)).await;
    assert_eq!(client.ask("pause").await, json!({"paused": true}));
    client.press("drop");
    assert!(client.is_silent().await);
    assert_eq!(client.ask("pause").await, json!({"paused": true}));
    assert_eq!(client.ask("resume").await, json!({"paused": false}));
    assert_eq!(client.timed().await, (61_000, json!({"live": [2, 0, 4, 5, 14]})));
    assert_eq!(client.timed().await.0, 61_500);
}

#[tokio::test(start_paused = true)]
async fn pausing_again_and_again_gains_nothing() {
    let mut client = start(true, true).await;
    for _ in 0..4 {
        sleep(ms(120)).await;
        client.ask("pause").await;
        sleep(ms(1000)).await;
        client.ask("resume").await;
    }
    assert_eq!(client.timed().await.0, 4500);
}

#[tokio::test(start_paused = true)]
async fn pause_is_no_key_of_a_plain_game() {
    let mut client = start(true, false).await;
    assert_eq!(client.ask("pause").await, json!({"live": [2, 0, 4, 4, 15]}));
}

#[tokio::test(start_paused = true)]
async fn srs_gravity_counts_from_each_piece_and_a_pause_keeps_the_lock_delay() {
    let mut client = start_srs(1, None, "").await;
    assert_eq!(client.timed().await, (1000, json!({"live": [2, 1, 4, 1, 18], "facing": 0})));
    sleep(ms(300)).await;
    client.ask("drop").await;
    assert_eq!(client.timed().await.0, 2300);
    while client.ask("down").await["live"][4] != 0 {}
    sleep(ms(400)).await;
    client.ask("pause").await;
    sleep(ms(5000)).await;
    client.ask("resume").await;
    let (time, lock) = client.timed().await;
    assert_eq!((time, lock.get("board").is_some()), (7800, true));
}

#[tokio::test(start_paused = true)]
async fn a_key_cannot_outrun_the_last_reset() {
    let mut client = start_srs(20, None, "").await;
    assert_eq!(client.timed().await, (17, json!({"live": [2, 1, 4, 19, 0], "facing": 0})));
    ["left", "right"].repeat(10).into_iter().for_each(|key| client.press(key));
    for _ in 0..15 {
        assert!(client.timed().await.1.get("board").is_none());
    }
    assert!(client.timed().await.1.get("board").is_some());
}

#[tokio::test(start_paused = true)]
async fn a_sprint_is_timed_without_its_pauses() {
    let mut client = start_srs(1, Some(1), "XXX....XXX").await;
    sleep(ms(250)).await;
    client.ask("pause").await;
    sleep(ms(9000)).await;
    client.ask("resume").await;
    sleep(ms(500)).await;
    let last = client.ask("drop").await;
    assert_eq!(json!([last["event"], last["ms"], last["live"][4]]), json!(["finished", 750, 0]));
}
