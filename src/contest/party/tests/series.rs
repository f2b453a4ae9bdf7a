//! Who wins a series, and how it is listed.

use serde_json::json;

use super::rig::{HOST, Rig};
use crate::contest::party::ConnectionId;

fn first_to_three_after(winners: &str) -> (Rig, ConnectionId) {
    let mut rig = Rig::new(json!({"wins": 3}));
    let host = rig.watch(HOST);
    rig.play(winners);
    (rig, host)
}

#[test]
fn the_leader_wins_as_soon_as_fewer_wins_are_needed() {
    let (mut rig, host) = first_to_three_after("aba");
    rig.say(host, json!({"settings": {"wins": 1}}));
    assert_eq!(rig.score(), json!(["a", [2, 1], [2, 1]]));
    rig.play("b");
    assert_eq!(rig.score(), json!(["b", [0, 1], [2, 2]]));
}

#[test]
fn a_round_that_is_running_does_not_undo_that_win() {
    let (mut rig, host) = first_to_three_after("aba");
    rig.script("a");
    rig.script("b");
    rig.end_countdown();
    rig.say(host, json!({"settings": {"wins": 1}}));
    assert_eq!(rig.summary()["winner"], "a");
    rig.top_out(0);
    assert_eq!(rig.score(), json!(["a", [2, 1], [2, 2]]));
}

#[test]
fn leaders_who_are_level_play_on() {
    let (mut rig, host) = first_to_three_after("ab");
    rig.say(host, json!({"settings": {"wins": 1}}));
    assert_eq!(rig.score(), json!([null, [1, 1], [1, 1]]));
    rig.play("b");
    assert_eq!(rig.score(), json!(["b", [1, 2], [1, 2]]));
}

#[test]
fn the_running_score_outlasts_each_series() {
    let mut rig = Rig::new(json!({}));
    rig.play("aaaaa");
    assert_eq!(rig.score(), json!(["a", [1, 0], [5, 0]]));
    assert_eq!(rig.summary()["series"], json!([]));
}

#[test]
fn past_series_keep_their_winners() {
    let (rig, _) = first_to_three_after("abaabbba");
    let series = json!([{"winner": "a", "wins": 3, "round": 4}, {"winner": "b", "wins": 3, "round": 7}]);
    assert_eq!(rig.summary()["series"], series);
    assert_eq!(rig.overview()["series"][0], series[1]);
}

#[test]
fn a_party_lists_its_last_hundred_rounds() {
    let mut rig = Rig::new(json!({"wins": 99}));
    rig.play(&"a".repeat(101));
    let summary = rig.summary();
    assert!(summary["rounds"].as_array().unwrap().iter().map(|round| round["round"].as_u64().unwrap()).eq(2..=101));
    assert_eq!(rig.score(), json!([null, [2, 0], [101, 0]]));
}

#[test]
fn a_place_follows_its_person_through_a_rename_and_outlasts_their_leaving() {
    let mut rig = Rig::new(json!({}));
    let (winner, loser) = (rig.join(HOST), rig.join(1));
    rig.get_ready(HOST);
    rig.get_ready(1);
    rig.end_countdown();
    rig.say(winner, json!({"name": "Ada"}));
    rig.top_out(1);
    rig.say(winner, json!({"name": "Grace"}));
    rig.say(loser, json!({"name": "Ada"}));
    assert_eq!(rig.summary()["winner"], "Grace");
    rig.say(winner, json!("leave"));
    rig.say(loser, json!("leave"));
    rig.play("ab");
    assert_eq!(rig.summary()["rounds"][0]["places"], json!(["Grace", "Ada"]));
}
