//! When a round starts, and how long built-in bots play on by themselves.

use serde_json::json;

use super::rig::{HOST, Rig};
use crate::contest::party::{ConnectionId, Parting};
use crate::contest::referee::Status;

#[test]
fn a_round_goes_on_without_one_who_left_its_countdown() {
    let mut rig = Rig::new(json!({"players": 3}));
    for name in ["a", "b", "c"] {
        rig.script(name);
    }
    rig.put_out(1, Status::Left);
    rig.end_countdown();
    rig.top_out(2);
    assert_eq!(rig.summary()["rounds"][0]["places"], json!(["a", "c"]));
}

#[test]
fn a_countdown_that_is_called_off_uses_up_no_number_and_no_seed() {
    let mut rig = Rig::new(json!({"seed": 7}));
    rig.script("a");
    rig.script("b");
    rig.put_out(1, Status::Left);
    rig.play("aa");
    let started: Vec<_> = rig.started.iter().map(|(number, terms)| (*number, terms.seed.unwrap())).collect();
    assert_eq!(started, [(1, 7), (1, 7), (2, 8)]);
}

#[test]
fn the_next_round_waits_fifteen_seconds_for_a_script_to_come_back() {
    let mut rig = Rig::new(json!({}));
    rig.play("a");
    rig.script("c");
    rig.script("B");
    rig.wait(14_999);
    assert_eq!(rig.started.len(), 1);
    rig.wait(1);
    assert_eq!((rig.column("name"), rig.column("playing")), (json!(["a", "b", "c"]), json!([false, true, true])));
}

#[test]
fn a_page_that_reloads_stays_in_its_round() {
    let (mut rig, page) = with_three_bots();
    rig.get_ready(HOST);
    rig.end_countdown();
    rig.close(page, Parting::Closed);
    rig.wait(6000);
    assert_eq!(rig.column("playing"), json!([true, true, true, true]));
}

fn with_three_bots() -> (Rig, ConnectionId) {
    let mut rig = Rig::new(json!({}));
    let page = rig.join(HOST);
    (0..3).for_each(|_| rig.say(page, json!({"add_bot": "normal"})));
    (rig, page)
}

#[test]
fn one_who_has_topped_out_watches_the_bots_until_ready_or_gone_and_the_lowest_stack_wins() {
    for gets_ready in [true, false] {
        let (mut rig, page) = with_three_bots();
        rig.get_ready(HOST);
        rig.end_countdown();
        rig.situation.seats[1].height = 5;
        rig.situation.seats[3].height = 4;
        rig.top_out(0);
        assert_eq!(rig.column("playing"), json!([false, true, true, true]));
        if gets_ready {
            rig.get_ready(HOST);
        } else {
            rig.close(page, Parting::Lost);
        }
        (0..2).for_each(|_| rig.wait(100));
        let places = json!(["Bot 2 (normal)", "Bot 3 (normal)", "Bot (normal)", "Player 1"]);
        assert_eq!(rig.summary()["rounds"][0]["places"], places);
    }
}

#[test]
fn only_the_host_starts_a_round_of_bots_alone_and_it_lasts_while_someone_is_there() {
    let (mut rig, page) = with_three_bots();
    rig.situation.free_bots = 2;
    rig.wait(600_000);
    assert!(rig.started.is_empty());
    rig.say(page, json!("start"));
    rig.end_countdown();
    rig.wait(100);
    assert_eq!(rig.column("playing"), json!([false, true, true, false]));
    rig.close(page, Parting::Lost);
    (0..2).for_each(|_| rig.wait(100));
    assert_eq!(rig.overview()["phase"], "lobby");
}
