//! Who is let in, and who is the host.

use serde_json::json;

use super::rig::{HOST, Rig, secret};
use crate::contest::party::Parting;
use crate::protocol::Name;
use crate::protocol::party::Greeting;

#[test]
fn a_person_is_ready_only_with_a_page_and_a_second_socket_takes_over() {
    let mut rig = Rig::new(json!({}));
    let page = rig.join(HOST);
    let older = rig.get_ready(HOST);
    rig.get_ready(HOST);
    assert_eq!(rig.last(older)["closed"], "replaced");
    rig.close(page, Parting::Lost);
    rig.script("friend");
    rig.wait(600_000);
    assert_eq!(rig.column("ready"), json!([false, true]));
    let impostor = rig.script("player 1");
    assert_eq!(rig.last(impostor)["closed"], "name-taken");
    rig.join(HOST);
    assert_eq!(rig.column("playing"), json!([true, true]));
}

#[test]
fn the_longest_standing_person_stands_in_for_a_host_who_has_gone() {
    for (parting, ms) in [(Parting::Closed, 5000), (Parting::Lost, 120_000)] {
        let mut rig = Rig::new(json!({}));
        rig.script("first");
        let second = rig.join(1);
        rig.wait(600_000);
        assert!(!rig.is_host(second));
        let founder = rig.join(HOST);
        rig.join(2);
        rig.close(founder, parting);
        rig.wait(ms - 1);
        assert!(!rig.is_host(second));
        rig.wait(1);
        assert!(rig.is_host(second));

        let founder = rig.join(HOST);
        assert!(rig.is_host(founder) && !rig.is_host(second));
        rig.say(founder, json!("leave"));
        assert!(rig.is_host(second));
        let founder = rig.join(HOST);
        assert!(rig.is_host(founder));
    }
}

#[test]
fn a_stand_in_who_sits_out_runs_the_party_only_while_the_host_is_away() {
    let mut rig = Rig::new(json!({}));
    let (projector, student, other) = (rig.watch(HOST), rig.join(1), rig.join(2));
    rig.close(projector, Parting::Closed);
    rig.wait(5000);
    rig.say(student, json!("sit_out"));
    let student = rig.watch(1);
    assert!(rig.is_host(student) && !rig.is_host(other));

    let projector = rig.watch(HOST);
    assert!(rig.is_host(projector) && !rig.is_host(student));
    rig.close(projector, Parting::Lost);
    rig.wait(120_000);
    assert!(rig.is_host(student));
}

#[test]
fn a_bad_name_is_answered_with_its_own_reason() {
    let mut rig = Rig::new(json!({}));
    let long = "a".repeat(21);
    for (person, name, reason) in
        [(1, "\u{3164}", "it has nothing to read"), (2, &long, "it is longer than 20 characters")]
    {
        let refusal = json!({"error": format!("bad name: {reason}; it accepts {}", Name::FORMAT)});
        let page = rig.greet(Greeting::Join { secret: secret(person), name: Some(name.into()) });
        assert_eq!(rig.told(page)[0], refusal);
        assert_eq!(rig.last(page)["you"]["name"], format!("Player {person}"));
        rig.say(page, json!({"name": name}));
        assert_eq!(rig.last(page), refusal);
    }
}

#[test]
fn past_its_limits_a_party_lets_in_only_the_host_whose_ninth_tab_replaces_the_first() {
    let mut rig = Rig::new(json!({}));
    let watch = |rig: &mut Rig| rig.greet(Greeting::Watch { secret: None });
    let watchers: Vec<_> = (0..=1000).map(|_| watch(&mut rig)).collect();
    assert!(!rig.is_host(watchers[999]));
    assert_eq!(rig.last(watchers[1000])["closed"], "too-many-watchers");
    let members: Vec<_> = (1..=101).map(|person| rig.join(person)).collect();
    assert_eq!(rig.last(members[100])["closed"], "full");
    let same: Vec<_> = (0..8).map(|_| rig.join(2)).collect();
    assert_eq!(rig.last(same[6])["you"]["name"], "Player 2");
    assert_eq!(rig.last(same[7])["closed"], "too-many-watchers");

    let tabs: Vec<_> = (0..9).map(|tab| if tab % 2 == 0 { rig.join(HOST) } else { rig.watch(HOST) }).collect();
    assert_eq!(rig.last(tabs[0])["closed"], "replaced");
    for &tab in &tabs[1..] {
        assert_eq!(rig.last(tab), json!({"you": {"name": null, "ticket": null, "host": true}}));
    }
    rig.say(tabs[1], json!({"remove": "Player 1"}));
    assert_eq!(rig.last(members[0])["closed"], "removed");
    let tabs: Vec<_> = (0..9).map(|_| rig.join(HOST)).collect();
    assert_eq!(rig.last(tabs[0])["closed"], "replaced");
    assert_eq!(rig.last(tabs[8])["you"]["name"], "Player 101");
}
