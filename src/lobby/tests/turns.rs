//! Booked games on the clock of turns.

use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::*;
use crate::engine::recording::unpack;
use crate::game::results::{self, MatchResult, Waiting};
use crate::game::turns::{TurnClock, Turns};
use crate::lobby::bookings::{Booking, Outcome};
use crate::protocol::Event::{self, Aborted, GameOver, Left, OpponentLeft, Win};

fn clock() -> TurnClock {
    TurnClock { pace: Pace::new(3).unwrap(), think: ms(5000) }
}

fn book(lobby: &Arc<Lobby>, admission: Admission, turns: Turns) -> (Client, oneshot::Receiver<Outcome>) {
    let (lobby, (ended, ending), stop) = (lobby.clone(), oneshot::channel(), CancellationToken::new());
    let arrived = oneshot::channel().0;
    let booking = Booking { admission, turns: Some(turns), pieces: u64::MAX, stop, arrived, ended };
    (Client::spawn(async move |mut player| lobby.play_booked(booking, true, &mut player).await), ending)
}

/// A classic match at three pieces a second, whose players wait for their seats until `start`.
struct Duel {
    lobby: Arc<Lobby>,
    queue: UnboundedReceiver<Waiting>,
    entrants: Vec<Entrant>,
    ids: [GameId; 2],
    players: Vec<Client>,
    endings: Vec<oneshot::Receiver<Outcome>>,
}

impl Duel {
    fn booked(limit: u64) -> Duel {
        let (results, queue) = Results::new(String::new());
        let (lobby, ids) = (Lobby::new(Options::default(), results), [next_id(), next_id()]);
        let (entrants, seatings): (_, Vec<_>) = ids.into_iter().map(|id| Entrant::player(id, None)).unzip();
        let sides = seatings.into_iter().zip(Turns::in_step(clock(), ms(limit)));
        let (players, endings) =
            sides.map(|(seating, turns)| book(&lobby, Admission::to_booked_match(seating), turns)).unzip();
        Duel { lobby, queue, entrants, ids, players, endings }
    }

    fn start(mut self) -> Duel {
        let terms = Terms { seed: Some(1), pace: Some(clock().pace), by_turns: true, ..Terms::default() };
        self.lobby.runner.start_round(std::mem::take(&mut self.entrants), terms, None);
        self
    }

    fn press(&self, seat: usize, keys: &str) {
        keys.split_whitespace().for_each(|key| self.players[seat].press(key));
    }

    async fn result(&mut self) -> MatchResult {
        let results::Outcome::Match(result) = self.queue.recv().await.unwrap().outcome else { panic!("a solo game") };
        assert!(result.is_over);
        result
    }

    async fn places(&mut self) -> Vec<(Option<u8>, Event)> {
        self.result().await.seats.into_iter().map(|seat| (seat.place, seat.record.unwrap().event)).collect()
    }
}

/// Each message up to the one with the event, and its time.
async fn heard(player: &mut Client) -> Vec<(u128, Value)> {
    let mut messages = vec![player.timed().await];
    while messages[messages.len() - 1].1.get("event").is_none() {
        messages.push(player.timed().await);
    }
    messages
}

#[tokio::test(start_paused = true)]
async fn keys_count_at_the_start_of_their_turn_and_the_lock_at_its_end() {
    let duel = Duel::booked(1100);
    duel.press(0, "left drop pause right drop drop left drop");
    sleep(ms(2000)).await;
    let mut duel = duel.start();
    // The last `down` locks the piece.
    while duel.players[1].timed().await.1.get("other").is_none() {}
    while duel.players[1].ask("down").await.get("board").is_none() {}
    duel.press(1, "drop drop");
    let seats = duel.result().await.seats;
    let records: Vec<_> = seats.iter().map(|seat| seat.record.as_ref().unwrap()).collect();
    let times = |seat: usize| unpack(records[seat].inputs.as_ref().unwrap()).map(|(time, _)| time).collect::<Vec<_>>();
    assert_eq!(times(0), [0, 333, 333, 666, 1000]);
    assert!(times(1).ends_with(&[0, 333, 666, 1000]));
    for (seat, record) in seats.iter().zip(&records) {
        assert_eq!((seat.place, record.event, record.figures.ms, record.figures.pieces), (None, Aborted, 1100, 3));
        assert!(record.setup.contains("gravity=off"));
    }
}

#[tokio::test(start_paused = true)]
async fn what_a_player_hears_does_not_depend_on_who_is_faster() {
    let mut runs = Vec::new();
    for slow in [0, 1] {
        let mut duel = Duel::booked(60_000).start();
        let keys = ["left left left drop sync right right right drop sync ".repeat(20), "drop ".repeat(40)];
        duel.press(1 - slow, &keys[1 - slow]);
        for key in keys[slow].split_whitespace() {
            sleep(ms(100)).await;
            if !duel.queue.is_empty() {
                break;
            }
            duel.press(slow, key);
        }
        assert_eq!(duel.places().await, [(Some(1), Win), (Some(2), GameOver)]);
        let messages: Vec<_> = heard(&mut duel.players[0]).await.into_iter().map(|(_, message)| message).collect();
        runs.push(duel.ids.iter().fold(json!(messages).to_string(), |text, id| text.replace(&id.to_string(), "")));
    }
    assert_eq!(runs[0], runs[1]);
    assert!(runs[0].contains("other") && runs[0].contains("sync") && !runs[0].contains("countdown"));
}

#[tokio::test(start_paused = true)]
async fn two_who_go_out_on_one_turn_get_no_places() {
    for (keys, event) in [("drop ".repeat(40), GameOver), ("drop".into(), Left)] {
        let mut duel = Duel::booked(60_000).start();
        duel.press(0, &keys);
        sleep(ms(100)).await;
        duel.press(1, &keys);
        assert_eq!(duel.places().await, [(None, event); 2]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_silent_player_is_reminded_and_then_loses() {
    let mut duel = Duel::booked(60_000).start();
    duel.press(0, "drop");
    sleep(ms(700)).await;
    duel.press(1, "left");
    let messages = heard(&mut duel.players[1]).await;
    let (times, messages): (Vec<_>, Vec<_>) = messages.into_iter().unzip();
    assert_eq!(times, [0, 0, 0, 500, 700, 1200, 1700, 2200, 2700, 3200, 3700, 4200, 4700, 5000]);
    assert_eq!(messages[3], json!({"live": messages[1]["live"]}));
    assert_eq!((&messages[12], &messages[13]), (&messages[4], &json!({"event": "left"})));
    assert_eq!(duel.places().await, [(Some(1), OpponentLeft), (Some(2), Left)]);
    assert!(duel.endings.remove(1).await.unwrap().overran);
}

#[tokio::test(start_paused = true)]
async fn a_flood_that_never_drops_loses_and_keeps_its_replay() {
    let mut duel = Duel::booked(60_000).start();
    duel.press(0, "drop");
    duel.press(1, &"left right ".repeat(5000));
    let record = duel.result().await.seats.remove(1).record.unwrap();
    assert!(record.event == Left && record.inputs.is_some() && (1000..=6001).contains(&record.figures.keys));
}

#[tokio::test(start_paused = true)]
async fn the_wait_for_an_opponent_costs_no_time_to_think_and_can_be_watched() {
    let mut duel = Duel::booked(1000).start();
    duel.press(0, "drop drop");
    sleep(ms(4000)).await;
    let mut watcher = duel.lobby.runner.registry.watch(duel.ids[0]).unwrap();
    assert_eq!(watcher.wait_for(Option::is_some).await.unwrap().unwrap().locks, 0);
    duel.press(1, "drop");
    sleep(ms(4000)).await;
    duel.press(1, "drop drop");
    sleep(ms(4000)).await;
    duel.press(0, "drop");
    assert_eq!(duel.places().await, [(None, Aborted); 2]);
}

#[tokio::test(start_paused = true)]
async fn a_player_who_goes_loses_and_one_who_is_stood_up_wins() {
    let mut duel = Duel::booked(60_000).start();
    duel.players.remove(1);
    duel.press(0, "drop");
    assert_eq!(duel.places().await, [(Some(1), OpponentLeft), (Some(2), Left)]);

    let mut duel = Duel::booked(60_000);
    duel.players.remove(1);
    sleep(ms(1)).await;
    duel.entrants.clear();
    for (ending, event) in duel.endings.into_iter().zip([OpponentLeft, Left]) {
        assert_eq!(ending.await.unwrap().event, event);
    }
}

#[tokio::test(start_paused = true)]
async fn a_solo_sprint_is_timed_in_turns() {
    let lobby = lobby();
    let game = new_game("rules=srs&gravity=off&tiles=I&goal=1&board=XXX....XXX");
    let (mut player, _) = book(&lobby, lobby.admit(next_id(), &game).unwrap(), Turns::alone(clock(), ms(60_000)));
    sleep(ms(4000)).await;
    player.press("drop");
    let (_, last) = heard(&mut player).await.pop().unwrap();
    assert_eq!(json!([last["event"], last["ms"]]), json!(["finished", 333]));
}
