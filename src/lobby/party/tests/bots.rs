//! How long built-in bots play on by themselves.

use super::*;

/// The host's page, and the host as a player. Under this seed the three bots outlast every test.
async fn with_three_bots() -> (Rig, Visit, Who) {
    let rig = Rig::new(json!({"seed": 1}));
    let (page, you) = rig.page(rig.host).await;
    (0..3).for_each(|_| page.say(r#"{"add_bot":"normal"}"#.into()));
    (rig, page, Who::Person(serde_json::from_value(you["ticket"].clone()).unwrap()))
}

async fn games_after(rig: &Rig, wait: u64) -> usize {
    sleep(ms(wait)).await;
    rig.lobby.registry.games()
}

#[tokio::test(start_paused = true)]
async fn a_round_ends_when_its_last_person_leaves_and_a_countdown_is_called_off() {
    for (stay, rounds) in [(1000, 0), (5000, 1)] {
        let (rig, _page, person) = with_three_bots().await;
        let player = rig.enter(person).await.unwrap();
        sleep(ms(stay)).await;
        drop(player);
        assert_eq!(games_after(&rig, 3000).await, 0);
        let summary = rig.summary().await;
        assert_eq!(summary["rounds"].as_array().unwrap().len(), rounds);
        assert_eq!(summary["rounds"][0]["places"][3], json!((rounds == 1).then_some("Player 1")));
        assert_eq!(rig.column("ready").await, json!([false, true, true, true]));
    }
}

#[tokio::test(start_paused = true)]
async fn one_who_has_topped_out_watches_the_bots_until_ready_or_gone() {
    for gets_ready in [true, false] {
        let (rig, page, person) = with_three_bots().await;
        assert_eq!(top_out(&mut rig.enter(person).await.unwrap()).await["place"], 4);
        assert_eq!(games_after(&rig, 3000).await, 3);
        let _player = if gets_ready { rig.enter(person).await.ok() } else { None };
        let _page = gets_ready.then_some(page);
        assert_eq!(games_after(&rig, 2000).await, 0);
        assert_eq!(rig.summary().await["rounds"][0]["places"][3], "Player 1");
    }
}

#[tokio::test(start_paused = true)]
async fn a_round_of_bots_alone_lasts_while_someone_is_there() {
    let (rig, page, _) = with_three_bots().await;
    page.say(r#""start""#.into());
    assert_eq!(games_after(&rig, 6000).await, 3);
    drop(page);
    assert_eq!(games_after(&rig, 2000).await, 0);
}
