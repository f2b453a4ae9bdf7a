//! Waiting, the countdown and the bot's pace, on paused time.

use std::sync::Arc;

use serde_json::json;
use tokio::time::sleep;

use super::*;
use crate::arena::bot::Level;
use crate::game::tests::{Client, ms};
use crate::game::{Game, Robot};

fn join(rooms: &Arc<Rooms>) -> Client {
    let ((client, mut player), rooms) = (Client::new(), rooms.clone());
    tokio::spawn(async move {
        if let Some(link) =
            rooms.meet(&Room { name: "r".into(), ruleset: Ruleset::Classic }, GameId::random(), &mut player).await
        {
            Game::versus(link, Ruleset::Classic, false).run(&mut player, ()).await;
        }
    });
    client
}

#[tokio::test(start_paused = true)]
async fn the_countdown_takes_three_seconds_and_ignores_keys() {
    let rooms = Arc::default();
    let mut first = join(&rooms);
    assert_eq!(first.timed().await, (0, json!({"waiting": true})));
    first.press("drop");
    sleep(ms(700)).await;
    let _second = join(&rooms);
    for (time, count) in [(700, 3), (1700, 2), (2700, 1)] {
        assert_eq!(first.timed().await, (time, json!({"countdown": count})));
        first.press("drop");
    }
    let (time, start) = first.timed().await;
    assert_eq!((time, &start["board"]), (3700, &json!(vec![0; 20])));
    assert_eq!(first.timed().await.1["other"]["live"], start["live"]);
    assert_eq!(first.timed().await.0, 4200);
}

#[tokio::test(start_paused = true)]
async fn leaving_at_any_moment_ends_in_waiting_or_one_event() {
    for stay in [0, 1, 999, 1000, 2999, 3000, 3001, 3500, 9000] {
        let rooms = Arc::<Rooms>::default();
        let mut stayer = join(&rooms);
        stayer.timed().await;
        let leaver = join(&rooms);
        sleep(ms(stay) + ms(1) / 2).await;
        drop(leaver);
        let mut started = false;
        let last = loop {
            let message = stayer.timed().await.1;
            started |= message.get("live").is_some();
            if message.get("waiting").or(message.get("event")).is_some() {
                break message;
            }
        };
        assert_eq!(last, if started { json!({"event": "opponent-left"}) } else { json!({"waiting": true}) });
        assert!(stayer.is_silent().await);
        drop(stayer);
        sleep(ms(1)).await;
        assert!(rooms.waiting.lock().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn each_level_of_the_bot_keeps_its_pace() {
    let paces = [(Level::Easy, 9..=11), (Level::Normal, 19..=21), (Level::Hard, 38..=41)];
    for (ruleset, (level, pieces)) in
        paces.iter().flat_map(|pace| [Ruleset::Classic, Ruleset::Srs].map(|rules| (rules, pace.clone())))
    {
        let (mut mine, its) = Link::pair(GameId::random(), GameId::random(), 1);
        tokio::spawn(async move { Game::versus(its, ruleset, true).run(&mut Robot::new(level), ()).await });
        sleep(ms(20_100)).await;
        let locked = mine.hear().await.state.unwrap().boards - 1;
        assert!(pieces.contains(&locked), "{level:?} under {ruleset:?} locked {locked}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_hard_bot_survives_the_fastest_gravity() {
    let (mut mine, its) = Link::pair(GameId::random(), GameId::random(), 1);
    tokio::spawn(async move { Game::versus(its, Ruleset::Srs, true).run(&mut Robot::new(Level::Hard), ()).await });
    sleep(ms(280_000)).await;
    let state = mine.hear().await.state.unwrap();
    assert_eq!((state.event, state.view.modern.unwrap().level), (None, 20));
}
