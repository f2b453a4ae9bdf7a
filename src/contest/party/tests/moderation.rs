//! The host's controls.

use serde_json::{Value, json};

use super::rig::{HOST, Rig};
use crate::contest::party::{ConnectionId, Credential, Parting};

/// Rude, in browser 1, has won a round against Bob, in browser 2. They are in the next.
fn in_second_round() -> (Rig, ConnectionId, ConnectionId) {
    let mut rig = Rig::new(json!({"wins": 3}));
    let (host, rude, _) = (rig.watch(HOST), rig.join_as(1, "Rude"), rig.join_as(2, "Bob"));
    for round in 1..=2 {
        (1..=2).for_each(|person| _ = rig.get_ready(person));
        rig.end_countdown();
        if round == 1 {
            rig.top_out(1);
        }
    }
    (rig, host, rude)
}

fn rename(member: &str, name: &str) -> Value {
    json!({"rename": {"member": member, "name": name}})
}

#[test]
fn a_removal_holds_for_browser_and_name_through_a_restart_until_it_is_undone_with_the_wins() {
    let (mut rig, host, rude) = in_second_round();
    rig.say(host, json!({"remove": "RUDE"}));
    assert!(rig.fate(rude) == "removed" && !rig.shows("Rude"));
    rig.top_out(0);
    assert_eq!(rig.summary()["rounds"][1]["places"], json!(["Bob", null]));

    let mut rig = rig.restarted();
    let host = rig.watch(HOST);
    rig.wait(86_400_000);
    let tries = [
        rig.join_as(1, "Nice"),
        rig.join_as(3, "Rudе"),
        rig.script("ｒude"),
        rig.join_with_key(4, rig.roster.claim("rude")),
    ];
    assert_eq!(tries.map(|id| rig.fate(id)), ["removed"; 4]);
    rig.say(host, json!("list_removed"));
    assert_eq!(rig.last(host), json!({"removed": ["Rude"]}));

    rig.say(host, json!({"restore": "Rude"}));
    assert_eq!((rig.column("name"), rig.column("wins")), (json!(["Rude", "Bob"]), json!([1, 1])));
    assert_eq!(rig.summary()["rounds"][0]["places"], json!(["Rude", "Bob"]));
    let back = rig.join(1);
    assert_eq!(rig.fate(back), "Rude");
}

#[test]
fn a_removal_holds_for_a_key_under_any_name_and_for_each_of_its_browsers() {
    let mut rig = Rig::new(json!({}));
    let (host, eve) = (rig.watch(HOST), rig.roster.claim("Eve"));
    (1..=2).for_each(|person| _ = rig.join_with_key(person, eve));
    rig.say(host, json!({"remove": "Eve"}));
    rig.roster.change(eve, Some("Other"));
    rig.join_as(3, "Third");
    let tries = [rig.join(1), rig.join(2), rig.join_with_key(3, eve), rig.connect(Credential::Player(eve))];
    assert_eq!(tries.map(|id| rig.fate(id)), ["removed"; 4]);
}

#[test]
fn wins_of_a_series_that_is_over_do_not_come_back() {
    let mut rig = Rig::new(json!({"wins": 2}));
    let host = rig.watch(HOST);
    rig.script("c");
    rig.script("a");
    rig.end_countdown();
    rig.top_out(1);
    rig.say(host, json!({"remove": "c"}));
    rig.play("aab");
    rig.say(host, json!({"restore": "c"}));
    assert_eq!(rig.score(), json!([null, [0, 0, 1], [1, 2, 1]]));
}

#[test]
fn a_name_that_is_left_only_in_past_rounds_can_be_removed() {
    let (mut rig, host, rude) = in_second_round();
    rig.say(rude, json!("leave"));
    assert!(rig.shows("Rude"));
    rig.say(host, json!({"remove": "Rude"}));
    assert!(!rig.shows("Rude"));
}

#[test]
fn the_hosts_rename_sticks_and_the_old_name_is_gone_for_all() {
    let (mut rig, host, rude) = in_second_round();
    rig.say(host, rename("Rude", "B0b"));
    assert_eq!(rig.last(host)["error"], "someone in the party has this name already");
    rig.say(host, rename("Rude", "Ruth"));
    assert!(rig.fate(rude) == "Ruth" && !rig.shows("Rude"));
    rig.say(rude, json!({"name": "Ruder"}));
    assert_eq!(rig.last(rude)["error"], "the host has chosen your name");
    rig.say(rude, json!("leave"));

    let mut rig = rig.restarted();
    let pages = [rig.join_as(1, "Rude"), rig.join_as(3, "RUDE"), rig.join_with_key(4, rig.roster.claim("Rude"))];
    assert_eq!(pages.map(|id| rig.fate(id)), ["Ruth", "Player 1", "Player 2"]);
    rig.say(pages[1], json!({"name": "Rude"}));
    assert!(!rig.shows("Rude"));
}

#[test]
fn a_script_that_was_renamed_connects_as_before() {
    let mut rig = Rig::new(json!({"wins": 9}));
    let host = rig.watch(HOST);
    rig.play("a");
    rig.say(host, rename("a", "Ann"));
    rig.play("a");
    assert_eq!((rig.column("name"), rig.column("wins")), (json!(["Ann", "b"]), json!([2, 0])));

    let newcomer = rig.script("c");
    rig.say(host, rename("c", "Cy"));
    rig.close(newcomer, Parting::Closed);
    rig.script("c");
    assert_eq!(rig.column("name"), json!(["Ann", "b", "Cy"]));
}

#[test]
fn a_locked_party_lets_in_only_members_watchers_and_the_host() {
    let mut rig = Rig::new(json!({"players": 9}));
    let (host, ada) = (rig.watch(HOST), rig.roster.claim("Ada"));
    let members = [rig.join_as(1, "Bob"), rig.join_with_key(2, ada), rig.script("s")];
    rig.say(host, json!({"settings": {"locked": true}}));
    members.into_iter().for_each(|id| rig.close(id, Parting::Closed));

    let mut rig = rig.restarted();
    let strangers = [rig.join(3), rig.script("t"), rig.script(""), rig.join_with_key(4, rig.roster.claim("Eve"))];
    assert_eq!(strangers.map(|id| rig.fate(id)), ["locked"; 4]);
    let others = [rig.join(1), rig.join_with_key(5, ada), rig.join(HOST), rig.script("s"), rig.watch(3)];
    assert_eq!(json!(others.map(|id| rig.fate(id))), json!(["Bob", "Ada", "Player 1", null, null]));
}

#[test]
fn a_round_that_is_stopped_is_void() {
    let (mut rig, host, _) = in_second_round();
    rig.say(host, json!("stop"));
    rig.top_out(1);
    assert_eq!((rig.aborted, rig.score()), (1, json!([null, [1, 0], [1, 0]])));
    rig.say(host, json!("stop"));
    assert_eq!(rig.last(host)["error"], "no round is running");
    (1..=2).for_each(|person| _ = rig.get_ready(person));
    assert_eq!(rig.started[2].0, 3);
}

#[test]
fn generated_names_replace_all_that_anyone_chose() {
    let mut rig = Rig::new(json!({"wins": 9}));
    let (host, player) = (rig.watch(HOST), rig.roster.claim("Rude 3"));
    rig.play("a");
    let page = rig.join_as(1, "Rude 1");
    rig.say(host, json!({"settings": {"names": "generated"}}));
    rig.say(page, json!({"name": "Rude 1"}));
    rig.join_as(2, "Rude 2");
    rig.join_with_key(3, player);
    rig.script("Rude 4");
    assert!(!rig.shows("Rude") && !rig.shows("\"a\"") && !rig.shows("Player"));

    let names = rig.column("name");
    let mut rig = rig.restarted();
    let host = rig.watch(HOST);
    rig.script("a");
    assert_eq!((&rig.column("name")[0], &rig.column("ready")[0]), (&names[0], &json!(true)));
    rig.say(host, json!({"settings": {"names": "free"}}));
    assert_eq!(rig.column("name")[4], "Rude 3");
}

#[test]
fn names_of_players_need_a_key_also_from_those_who_are_there() {
    let (mut rig, host, rude) = in_second_round();
    let teacher = rig.join(HOST);
    rig.say(host, json!({"settings": {"names": "players"}}));
    let keyless = [rude, rig.join(1), rig.get_ready(1), rig.join(3), rig.script("s")];
    assert_eq!(keyless.map(|id| rig.fate(id)), ["needs-key"; 5]);
    assert!(rig.is_host(teacher) && !rig.shows("Rude"));
    rig.join_with_key(1, rig.roster.claim("Ruth"));
    assert_eq!((&rig.column("name")[0], &rig.column("wins")[0]), (&json!("Ruth"), &json!(1)));
}

#[test]
fn only_the_host_has_these_controls() {
    let (mut rig, _, rude) = in_second_round();
    for command in [json!("stop"), json!("list_removed"), json!({"restore": "a"}), rename("Bob", "Rob")] {
        rig.say(rude, command);
    }
    assert!(rig.told(rude).ends_with(&vec![json!({"error": "only the host can do this"}); 4]));
}
