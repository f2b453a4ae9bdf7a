//! What outlives a server.

use serde_json::{Value, json};

use super::rig::{HOST, Rig, secret};
use crate::contest::party::{Parting, Party};

const VERSION_1: &str = include_str!("../../../../tests/parties/version-1.json");

/// The scripts have played a series and a round. Ada has joined with the host's secret, added a bot, renamed a script,
/// removed a player and locked the party.
fn played() -> Rig {
    let mut rig = Rig::new(json!({"wins": 2, "rules": "srs", "seed": u64::MAX, "pace": 2}));
    rig.play("abab");
    let page = rig.join(HOST);
    for command in [json!({"name": "Ada"}), json!({"add_bot": "hard"}), json!({"settings": {"players": 3}})] {
        rig.say(page, command);
    }
    rig.join_with_key(1, rig.roster.claim("Eve"));
    rig.say(page, json!({"remove": "Eve"}));
    rig.say(page, json!({"rename": {"member": "b", "name": "Bea"}}));
    rig.say(page, json!({"settings": {"locked": true}}));
    rig
}

#[test]
fn version_1_opens_whole_and_is_what_is_written() {
    let mut rig = Rig::around(Party::restore(VERSION_1).unwrap());
    assert_eq!(rig.summary(), played().summary());
    let page = rig.join(HOST);
    assert_eq!((&rig.last(page)["you"]["name"], rig.is_host(page)), (&json!("Ada"), true));
    let read = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    // These settings may be missing.
    let mut whole = read(VERSION_1);
    whole["settings"]["terms"] = json!("plain");
    whole["settings"]["pps"] = Value::Null;
    assert_eq!(read(&played().party.save()), whole);
    assert!(Party::restore(&VERSION_1.replace("\"version\": 1", "\"version\": 2")).is_none());
}

#[test]
fn no_secret_or_ticket_is_saved_and_both_still_work() {
    let mut rig = Rig::new(json!({}));
    let page = rig.join(HOST);
    let (you, saved) = (rig.last(page), rig.party.save());
    assert!(!saved.contains(&String::from(secret(HOST))) && !saved.contains(you["you"]["ticket"].as_str().unwrap()));
    let mut rig = rig.restarted();
    rig.get_ready(HOST);
    let page = rig.join(HOST);
    assert_eq!((rig.last(page), rig.column("ready")), (you, json!([true])));
}

#[test]
fn a_round_that_was_running_is_void_and_its_number_is_not_used_again() {
    for has_begun in [false, true] {
        let mut rig = Rig::new(json!({"wins": 2}));
        rig.play("a");
        rig.script("a");
        rig.script("b");
        if has_begun {
            rig.end_countdown();
        }
        let mut rig = rig.restarted();
        assert_eq!(rig.score(), json!([null, [1, 0], [1, 0]]));
        rig.play("a");
        assert_eq!(rig.summary()["series"], json!([{"winner": "a", "wins": 2, "round": 3}]));
    }
}

#[test]
fn after_a_restart_those_who_were_there_are_waited_for_and_the_others_are_not() {
    let mut rig = Rig::new(json!({}));
    let founder = rig.join(HOST);
    (1..=3).for_each(|person| _ = rig.join(person));
    rig.close(founder, Parting::Closed);
    rig.wait(5000);

    let mut rig = rig.restarted();
    let (second, _) = (rig.join(2), rig.join(3));
    (2..=3).for_each(|person| _ = rig.get_ready(person));
    rig.wait(119_999);
    assert!(rig.started.is_empty() && !rig.is_host(second));
    let stand_in = rig.join(1);
    rig.get_ready(1);
    assert!(rig.started.len() == 1 && rig.is_host(stand_in));
}

#[test]
fn a_forgotten_name_leaves_its_places_empty() {
    let mut rig = played().restarted();
    assert!(rig.party.forget("A".parse().unwrap()) && !rig.party.forget("a".parse().unwrap()));
    assert!(!rig.party.save().contains("\"a\""));
    assert_eq!(rig.summary()["rounds"][0]["places"], json!([null, "Bea"]));
    assert_eq!(rig.column("name"), json!(["Bea", "Ada", "Bot (hard)"]));
}

#[test]
fn forgetting_reaches_the_names_that_the_host_has_taken_away() {
    let mut rig = played().restarted();
    for name in ["b", "Eve"] {
        assert!(rig.party.forget(name.parse().unwrap()));
        assert!(!rig.party.save().contains(&format!("\"{name}\"")));
    }
}

#[test]
fn a_name_that_is_replaced_leaves_members_and_past_rounds() {
    let mut rig = played().restarted();
    assert!(rig.party.replace_name("A".parse().unwrap(), "Ann".parse().unwrap()));
    assert!(!rig.shows("\"a\"") && rig.column("rounds_won")[0] == 2);
}
