//! Who wins a series.

use super::*;

async fn finish(mut winner: Client, mut loser: Client) {
    top_out(&mut loser).await;
    until(&mut winner, "event").await;
}

/// Each letter is a round between `a` and `b`, and names its winner.
async fn play(rig: &Rig, winners: &str) {
    for winner in winners.chars() {
        let (a, b) = (rig.script("a").await, rig.script("b").await);
        if winner == 'a' { finish(a, b).await } else { finish(b, a).await }
    }
}

async fn score(rig: &Rig) -> Value {
    json!([rig.summary().await["winner"], rig.column("wins").await, rig.column("rounds_won").await])
}

async fn first_to_three_after(winners: &str) -> (Rig, Visit) {
    let rig = Rig::new(json!({"wins": 3}));
    let (host, _) = rig.watch(rig.host).await;
    play(&rig, winners).await;
    (rig, host)
}

const FIRST_TO_ONE: &str = r#"{"settings":{"wins":1}}"#;

#[tokio::test(start_paused = true)]
async fn the_leader_wins_as_soon_as_fewer_wins_are_needed() {
    let (rig, host) = first_to_three_after("aba").await;
    host.say(FIRST_TO_ONE.into());
    assert_eq!(score(&rig).await, json!(["a", [2, 1], [2, 1]]));
    play(&rig, "b").await;
    assert_eq!(score(&rig).await, json!(["b", [0, 1], [2, 2]]));
}

#[tokio::test(start_paused = true)]
async fn a_round_that_is_running_does_not_undo_that_win() {
    let (rig, host) = first_to_three_after("aba").await;
    let (a, b) = (rig.script("a").await, rig.script("b").await);
    sleep(ms(3500)).await;
    host.say(FIRST_TO_ONE.into());
    assert_eq!(rig.summary().await["winner"], "a");
    finish(b, a).await;
    assert_eq!(score(&rig).await, json!(["a", [2, 1], [2, 2]]));
}

#[tokio::test(start_paused = true)]
async fn leaders_who_are_level_play_on() {
    let (rig, host) = first_to_three_after("ab").await;
    host.say(FIRST_TO_ONE.into());
    assert_eq!(score(&rig).await, json!([null, [1, 1], [1, 1]]));
    play(&rig, "b").await;
    assert_eq!(score(&rig).await, json!(["b", [1, 2], [1, 2]]));
}

#[tokio::test(start_paused = true)]
async fn the_running_score_outlasts_each_series() {
    let rig = Rig::new(json!({}));
    play(&rig, "aaaaa").await;
    assert_eq!(score(&rig).await, json!(["a", [1, 0], [5, 0]]));
}
