//! Members with keys, and guests.

use serde_json::json;

use super::rig::{HOST, Rig, secret};
use crate::contest::party::secret::ticket_of;
use crate::contest::party::{Credential, Parting};
use crate::protocol::PlayerId;

/// The player Ada has won a round against the script `b`.
fn after_adas_win(settings: serde_json::Value) -> (Rig, PlayerId) {
    let mut rig = Rig::new(settings);
    let ada = rig.roster.claim("Ada");
    let page = rig.join_with_key(1, ada);
    rig.connect(Credential::Ticket(ticket_of(secret(1)), Some(ada)));
    rig.script("b");
    rig.end_countdown();
    rig.top_out(1);
    rig.close(page, Parting::Closed);
    (rig, ada)
}

#[test]
fn a_player_is_one_member_from_any_device_and_nobody_else_is() {
    let (rig, ada) = after_adas_win(json!({"players": 2}));
    let mut rig = rig.restarted();
    let others =
        [rig.get_ready(1), rig.script("Ada"), rig.script("Аda"), rig.join_as(1, "ADA"), rig.join_as(2, "A\u{200b}da")];
    assert_eq!(others.map(|id| rig.fate(id)), ["needs-key", "name-taken", "name-taken", "Player 1", "Player 2"]);

    let script = rig.connect(Credential::Player(ada));
    assert_eq!(rig.column("ready")[0], true);
    rig.close(script, Parting::Closed);
    let others = [rig.script("Ada"), rig.join_with_key(3, ada)];
    assert_eq!(others.map(|id| rig.fate(id)), ["name-taken", "Ada"]);
    assert_eq!(rig.column("rounds_won"), json!([1, 0, 0, 0]));
}

#[test]
fn a_host_with_a_key_is_the_host_from_any_device() {
    let mut rig = Rig::new(json!({}));
    let ada = rig.roster.claim("Ada");
    let (phone, desk, other) = (rig.join_with_key(1, ada), rig.join_with_key(HOST, ada), rig.join(2));
    rig.close(desk, Parting::Closed);
    rig.wait(600_000);
    assert!(rig.is_host(phone) && !rig.is_host(other));
}

#[test]
fn a_guest_is_marked_and_never_keeps_the_owner_out() {
    for command in [json!("start"), json!({"remove": "Ada"}), json!({"rename": {"member": "Ada", "name": "Eve"}})] {
        let mut rig = Rig::new(json!({}));
        let (host, _) = (rig.watch(HOST), rig.join_as(1, "Аda"));
        assert!(!rig.shows("guest\":true"));
        let ada = rig.roster.claim("Ada");
        rig.wait(0);
        assert_eq!(rig.column("guest"), json!([true]));
        rig.say(host, command);
        let owner = rig.join_with_key(2, ada);
        assert!(rig.fate(owner) == "Ada" && !rig.shows("Аda") && !rig.shows("guest\":true"));
    }
}

#[test]
fn look_alikes_and_bots_names_are_not_to_be_had() {
    let mut rig = Rig::new(json!({}));
    let pages = [
        rig.join_as(1, "Alice"),
        rig.join_as(2, "AIice"),
        rig.join_as(3, "B0t (hard)"),
        rig.join_as(4, "Bot 2 (easy)"),
    ];
    assert_eq!(pages.map(|id| rig.fate(id)), ["Alice", "Player 1", "Player 2", "Player 3"]);
}

#[test]
fn a_game_counts_for_its_player_whatever_the_party_shows() {
    let (rig, ada) = after_adas_win(json!({"names": "generated"}));
    assert_eq!((rig.seated[0].name.as_str(), rig.seated[0].player()), ("Ada", Some(ada)));
    assert!(!rig.shows("Ada") && rig.seated[1].name.as_str() != "b");
}

#[test]
fn a_players_rename_and_deletion_reach_a_party_that_was_saved_also_after_leaving() {
    for leaves in [false, true] {
        let (mut rig, ada) = after_adas_win(json!({}));
        let page = rig.join_with_key(1, ada);
        rig.say(page, json!(if leaves { "leave" } else { "start" }));
        rig.roster.change(ada, Some("Grace"));
        let mut rig = rig.restarted();
        rig.wait(0);
        assert!(rig.summary()["winner"] == "Grace" && !rig.shows("Ada"));

        let mut saved = rig.restarted();
        assert!(saved.party.forget_player(ada) && !saved.party.save().contains("Grace"));
        rig.roster.change(ada, None);
        rig.wait(0);
        assert_eq!((&rig.summary()["rounds"][0]["places"], rig.column("name")), (&json!([null, "b"]), json!(["b"])));
    }
}
