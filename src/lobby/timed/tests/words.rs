//! Words that are no keys reach the recording, whichever way they come.

use super::*;
use crate::game::results::Results;
use crate::lobby::Options;

/// The count and the words in the result of the one game that has any. `play` leaves by returning.
async fn ignored(play: impl AsyncFnOnce(&Arc<Lobby>)) -> (u64, String) {
    let (sink, mut results) = Results::new(String::new());
    play(&Lobby::new(Options { max_bots: 1, ..Options::default() }, sink)).await;
    sleep(ms(100)).await;
    let waiting = results.try_recv().unwrap();
    let ignored = waiting.outcome.records().into_iter().find_map(|game| game.ignored.as_ref()).unwrap();
    (ignored.count, ignored.words.join(" "))
}

#[tokio::test(start_paused = true)]
async fn from_an_untimed_player_also_while_it_waits_or_its_keys_do() {
    for (query, start) in [("record=on", 0), ("record=on&pace=1", 0), ("bot=easy&pace=1", 3100)] {
        let found = ignored(async |lobby| {
            let player = request(lobby, query);
            player.press(" hello\n");
            sleep(ms(start)).await;
            let long = "李".repeat(11);
            ["drop", "drop", "rotate", "sync", "hold", "rotate", &long].iter().for_each(|key| player.press(key));
        });
        assert_eq!(found.await, (4, format!("hello rotate {}", "李".repeat(10))), "{query}");
    }
}

#[tokio::test(start_paused = true)]
async fn from_a_timed_player_also_while_it_waits() {
    for query in ["record=on", "bot=easy"] {
        let found = ignored(async |lobby| {
            let mut player = start(lobby, query);
            player.send("hello @0 left there");
            player.until("token").await;
            player.send("rotate@5 drop@6 sync left@x");
            player.0.send(Received::Closed).unwrap();
        });
        assert_eq!(found.await, (4, "hello there rotate@5 left@x".into()), "{query}");
    }
}
