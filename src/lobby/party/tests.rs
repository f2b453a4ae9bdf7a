//! A party with its real rounds, and its life on a server, on paused time.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::directory::MAX_PARTIES;
use super::feed::Frame;
use super::{FrameReader, Handle};
use crate::contest::party::{Credential, Party};
use crate::game::results::Results;
use crate::game::tests::{Client, ms};
use crate::lobby::tests::league::{assert_delay_and_cap, until};
use crate::lobby::{Admission, Lobby, Options, Unavailable};
use crate::protocol::party::{Code, Greeting, Settings};
use crate::protocol::{GameId, Token};

struct Rig {
    lobby: Arc<Lobby>,
    code: Code,
    party: Handle,
    host: Token,
}

impl Rig {
    fn new(settings: Value) -> Rig {
        let lobby = Lobby::new(Options { max_bots: 3, ..Options::default() }, Results::new(String::new()).0);
        lobby.parties.are_saved.store(true, Ordering::Relaxed);
        let (code, host) = (Code::random(), Token::random());
        let party = Party::new(GameId::random(), host, serde_json::from_value(settings).unwrap());
        Rig { party: lobby.open_party(code, party).unwrap(), lobby, code, host }
    }

    async fn script(&self, name: &str) -> Client {
        let (id, lobby) = (GameId::random(), self.lobby.clone());
        let admission = Admission::to_party(&self.party, Credential::Name(name.parse().ok()), id).await.unwrap();
        Client::spawn(async move |mut player| _ = lobby.play(admission, true, &mut player).await)
    }

    async fn summary(&self) -> Value {
        json!(self.party.read(Party::summary).await.unwrap())
    }
}

async fn top_out(client: &mut Client) -> Value {
    until(client, "live").await;
    (0..30).for_each(|_| client.press("drop"));
    until(client, "event").await.1
}

#[tokio::test(start_paused = true)]
async fn a_round_keeps_the_delay_and_the_cap() {
    let rig = Rig::new(json!({"rules": "srs", "terms": "league", "seed": 1}));
    assert_delay_and_cap(rig.script("attacker").await, rig.script("victim").await).await;
}

#[test]
fn classic_rules_end_league_terms_and_cannot_go_with_them() {
    let change = |settings: Settings, changes: Value| settings.with(changes.as_object().unwrap());
    let league = change(Settings::default(), json!({"rules": "srs", "terms": "league", "pps": 2.5})).unwrap();
    assert_eq!(serde_json::from_value::<Settings>(json!(league)).unwrap(), league);
    assert_eq!(json!(change(league, json!({"wins": 2})).unwrap())["terms"], "league");
    assert_eq!(json!(change(league, json!({"rules": "classic"})).unwrap())["terms"], "plain");
    assert!(change(league, json!({"rules": "classic", "terms": "league"})).is_err());
}

#[tokio::test(start_paused = true)]
async fn leaving_at_any_moment_ends_in_waiting_or_in_one_win() {
    for stay in [0, 1, 999, 2999, 3000, 3001, 9000] {
        let rig = Rig::new(json!({}));
        let (mut stayer, leaver) = (rig.script("stayer").await, rig.script("leaver").await);
        until(&mut stayer, "waiting").await;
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
        assert_eq!(last, if started { json!({"event": "win", "place": 1}) } else { json!({"waiting": true}) });
        assert!(stayer.is_silent().await);
        let summary = rig.summary().await;
        assert_eq!(summary["winner"], json!(started.then_some("stayer")), "{stay} ms");
        assert_eq!(summary["members"][0]["ready"], !started);
    }
}

#[tokio::test(start_paused = true)]
async fn bots_stop_when_the_last_other_player_leaves_and_a_countdown_is_called_off() {
    for (stay, rounds) in [(1000, 0), (5000, 1)] {
        let rig = Rig::new(json!({"seed": 1}));
        let (page, _) = rig.party.open_page(Greeting::Watch { secret: Some(rig.host) }, None);
        (0..3).for_each(|_| page.say(r#"{"add_bot":"normal"}"#.into()));
        let player = rig.script("a").await;
        sleep(ms(stay)).await;
        drop(player);
        sleep(ms(3000)).await;
        assert_eq!(rig.lobby.runner.registry.games(), 0);
        let summary = rig.summary().await;
        assert_eq!(summary["rounds"].as_array().unwrap().len(), rounds);
        assert_eq!(summary["rounds"][0]["places"][3], json!((rounds == 1).then_some("a")));
    }
}

#[tokio::test(start_paused = true)]
async fn a_game_that_waits_is_aborted_when_its_member_is_removed() {
    let rig = Rig::new(json!({}));
    let (page, _) = rig.party.open_page(Greeting::Watch { secret: Some(rig.host) }, None);
    let mut script = rig.script("a").await;
    page.say(r#"{"remove":"a"}"#.into());
    assert_eq!(until(&mut script, "event").await.1, json!({"event": "aborted"}));
}

#[tokio::test(start_paused = true)]
async fn a_stop_keeps_a_round_that_has_just_ended_and_none_that_ends_after_it() {
    for ends_before in [true, false] {
        let rig = Rig::new(json!({}));
        let (mut winner, mut loser) = (rig.script("a").await, rig.script("b").await);
        until(&mut winner, "live").await;
        if ends_before {
            top_out(&mut loser).await;
            until(&mut winner, "event").await;
        }
        rig.lobby.parties.stop().await;
        drop(loser);
        sleep(ms(6000)).await;
        let saved = Party::restore(&rig.party.record.lock().text).unwrap();
        assert_eq!(json!(saved.summary())["winner"], json!(ends_before.then_some("a")));
    }
}

#[tokio::test(start_paused = true)]
async fn a_party_that_is_taken_away_aborts_its_round() {
    let rig = Rig::new(json!({}));
    let mut players = [rig.script("a").await, rig.script("b").await];
    sleep(ms(4000)).await;
    rig.party.abandon();
    for player in &mut players {
        assert_eq!(until(player, "event").await.1["event"], "aborted");
    }
    assert!(rig.lobby.parties.find(rig.code).is_none());
}

#[tokio::test(start_paused = true)]
async fn opponents_and_watchers_of_a_running_game_lose_a_name_that_the_host_takes_away() {
    let rig = Rig::new(json!({}));
    let (page, _) = rig.party.open_page(Greeting::Watch { secret: Some(rig.host) }, None);
    let (mut opponent, mut rude) = (rig.script("a").await, rig.script("rude").await);
    let game = until(&mut rude, "id").await.1["id"].as_str().unwrap().parse().unwrap();
    let watcher = rig.lobby.runner.registry.watch(game).unwrap();
    page.say(r#"{"rename":{"member":"rude","name":"Ruth"}}"#.into());
    while until(&mut opponent, "other").await.1["other"]["name"] != "Ruth" {}
    assert_eq!(json!(watcher.borrow().unwrap().name), "Ruth");
    page.say(r#"{"remove":"Ruth"}"#.into());
    until(&mut rude, "event").await;
    assert_eq!(json!(watcher.borrow().unwrap().name), "(removed)");
}

#[tokio::test(start_paused = true)]
async fn a_party_ends_seven_days_after_its_last_member_has_gone() {
    let rig = Rig::new(json!({}));
    let member = rig.script("a").await;
    sleep(ms(3_600_000)).await;
    drop(member);
    let start = Instant::now();
    sleep(Duration::from_secs(7 * 24 * 3600 - 1)).await;
    let (_watcher, mut messages) = rig.party.open_page(Greeting::Watch { secret: None }, None);
    assert!(json!(messages.recv().await).get("you").is_some());
    assert_eq!(json!(messages.recv().await)["closed"], "unknown");
    assert_eq!(start.elapsed().as_secs() / 60, 7 * 24 * 60);
    assert!(rig.lobby.parties.find(rig.code).is_none());
}

#[tokio::test(start_paused = true)]
async fn only_a_party_that_is_saved_empty_and_unused_leaves_memory() {
    let Rig { lobby, code, party, .. } = Rig::new(json!({}));
    let record = party.record.clone();
    let is_unloaded = |empty_for| {
        lobby.parties.unload(ms(empty_for));
        lobby.parties.find(code).is_none()
    };
    drop(party);
    sleep(ms(1000)).await;
    assert!(!is_unloaded(0));
    let text = record.lock().text.clone();
    record.lock().saved = Some(text);
    let watcher = lobby.parties.find(code).unwrap().open_page(Greeting::Watch { secret: None }, None);
    assert!(!is_unloaded(0));
    drop(watcher);
    assert!(!is_unloaded(2000) && is_unloaded(1000));
}

#[tokio::test(start_paused = true)]
async fn only_an_empty_party_gives_way_and_first_one_that_never_had_a_member() {
    let rig = Rig::new(json!({}));
    rig.lobby.parties.are_saved.store(false, Ordering::Relaxed);
    let join = || Greeting::Join { secret: rig.host, name: None };
    drop(rig.party.open_page(join(), None));
    sleep(ms(1)).await;
    let create = || {
        let code = std::iter::repeat_with(Code::random).find(|&code| rig.lobby.parties.find(code).is_none()).unwrap();
        rig.lobby.open_party(code, Party::new(GameId::random(), rig.host, Settings::default())).map(|_| code)
    };
    let oldest = create().unwrap();
    sleep(ms(1)).await;
    (1..MAX_PARTIES).for_each(|_| _ = create().unwrap());
    assert_eq!([oldest, rig.code].map(|code| rig.lobby.parties.find(code).is_some()), [false, true]);

    let _members: Vec<_> = rig.lobby.parties.all().iter().map(|party| party.open_page(join(), None)).collect();
    sleep(ms(1)).await;
    assert_eq!(create(), Err(Unavailable::TooManyParties));
}

#[test]
fn a_page_that_missed_a_frame_gets_the_boards_whole() {
    let mut reader = FrameReader::default();
    let told = [("0", "1"), ("1", "2"), ("1", "2"), ("3", "4")].map(|(before, boards)| {
        let [lobby, boards, changes, before] = ["lobby", boards, "changes", before].map(Arc::from);
        reader.news(&Frame { lobby, boards, changes, before }).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(told, ["lobby 1", "changes", "", "4"]);
}
