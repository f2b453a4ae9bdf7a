//! Who a party waits for and for how long, on paused time.

mod bots;
mod series;

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::*;
use crate::game::results::Results;
use crate::game::tests::{Client, ms};
use crate::lobby::{Admission, Options};
use crate::protocol::GameId;
use crate::protocol::party::{Denial, Greeting};

struct Rig {
    lobby: Arc<Lobby>,
    party: Party,
    host: Token,
}

impl Rig {
    fn new(settings: Value) -> Rig {
        let lobby = Lobby::new(Options { max_bots: 3, ..Options::default() }, Results::new(String::new()).0);
        let settings = Settings::default().with(settings.as_object().unwrap()).unwrap();
        let (code, host) = lobby.create_party(settings).unwrap();
        Rig { party: lobby.parties.find(code).unwrap(), lobby, host }
    }

    async fn enter(&self, who: Who) -> Result<Client, Denial> {
        let (id, lobby) = (GameId::random(), self.lobby.clone());
        let admission = Admission::to_party(Entry::request(&self.party, who, id).await?);
        Ok(Client::spawn(async move |mut player| lobby.play(admission, true, &mut player).await.unwrap()))
    }

    async fn script(&self, name: &str) -> Client {
        self.enter(Who::Script(name.parse().ok())).await.unwrap()
    }

    /// The page, and what it is told of itself.
    async fn page(&self, secret: Token) -> (Visit, Value) {
        self.greet(Greeting::Join { secret, name: None }).await
    }

    async fn watch(&self, secret: Token) -> (Visit, Value) {
        self.greet(Greeting::Watch { secret: Some(secret) }).await
    }

    async fn greet(&self, greeting: Greeting) -> (Visit, Value) {
        let mut visit = self.party.visit(Visitor::Page(greeting));
        let you = text(&mut visit).await["you"].take();
        (visit, you)
    }

    async fn summary(&self) -> Value {
        text(&mut self.party.visit(Visitor::Reader)).await
    }

    async fn column(&self, key: &str) -> Value {
        self.summary().await["members"].as_array().unwrap().iter().map(|member| member[key].clone()).collect()
    }
}

async fn text(visit: &mut Visit) -> Value {
    match tokio::time::timeout(Duration::from_secs(3600), visit.reply()).await.unwrap() {
        Reply::Text(text) => serde_json::from_str(&text).unwrap(),
        Reply::Denied(denial) => json!({"closed": denial}),
        _ => panic!("a reply for a player"),
    }
}

async fn until(client: &mut Client, key: &str) -> (u128, Value) {
    loop {
        let (time, message) = client.timed().await;
        if message.get(key).is_some() {
            return (time, message);
        }
    }
}

async fn top_out(client: &mut Client) -> Value {
    until(client, "live").await;
    (0..30).for_each(|_| client.press("drop"));
    until(client, "event").await.1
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
async fn a_round_goes_on_without_one_who_left_its_countdown() {
    let rig = Rig::new(json!({"players": 3}));
    let (_first, leaver, mut last) = (rig.script("a").await, rig.script("b").await, rig.script("c").await);
    sleep(ms(1000)).await;
    drop(leaver);
    assert_eq!(top_out(&mut last).await["place"], 2);
    assert_eq!(rig.summary().await["rounds"][0]["places"], json!(["a", "c"]));
}

#[tokio::test(start_paused = true)]
async fn the_next_round_waits_fifteen_seconds_for_a_script_to_come_back() {
    let rig = Rig::new(json!({}));
    let (_winner, mut loser) = (rig.script("a").await, rig.script("b").await);
    let mut latecomer = rig.script("c").await;
    top_out(&mut loser).await;
    let _again = rig.script("B").await;
    assert_eq!(until(&mut latecomer, "countdown").await.0 / 1000, 3 + 15);
    assert_eq!(
        (rig.column("name").await, rig.column("playing").await),
        (json!(["a", "b", "c"]), json!([false, true, true]))
    );
}

#[tokio::test(start_paused = true)]
async fn a_person_is_ready_only_with_a_page_and_a_second_socket_takes_over() {
    let rig = Rig::new(json!({}));
    let (page, you) = rig.page(rig.host).await;
    let person = Who::Person(serde_json::from_value(you["ticket"].clone()).unwrap());
    let (mut older, mut newer) = (rig.enter(person).await.unwrap(), rig.enter(person).await.unwrap());
    assert_eq!(until(&mut older, "event").await.1, json!({"event": "aborted"}));
    drop(page);
    let _friend = rig.script("friend").await;
    sleep(ms(600_000)).await;
    assert_eq!(rig.column("ready").await, json!([false, true]));
    assert_eq!(rig.enter(Who::Script("player 1".parse().ok())).await.err(), Some(Denial::NameTaken));
    let _back = rig.page(rig.host).await;
    assert_eq!(until(&mut newer, "countdown").await.0, 600_000);
}

#[tokio::test(start_paused = true)]
async fn the_longest_standing_person_stands_in_for_a_host_who_has_gone() {
    for (parting, seconds) in [(Parting::Closed, 5), (Parting::Lost, 120)] {
        let rig = Rig::new(json!({}));
        let _script = rig.script("first").await;
        let (mut second, you) = rig.page(Token::random()).await;
        sleep(ms(600_000)).await;
        let ((mut founder, _), (_third, _)) = (rig.page(rig.host).await, rig.page(Token::random()).await);
        assert_eq!(you["host"], false);
        founder.parting = parting;
        drop(founder);
        let start = Instant::now();
        assert_eq!(text(&mut second).await["you"]["host"], true);
        assert_eq!(start.elapsed().as_secs(), seconds);

        let (founder, you) = rig.page(rig.host).await;
        assert_eq!([&you["host"], &text(&mut second).await["you"]["host"]], [true, false]);
        founder.say(r#""leave""#.into());
        assert_eq!(text(&mut second).await["you"]["host"], true);
        assert_eq!(rig.page(rig.host).await.1["host"], true);
    }
}

#[tokio::test(start_paused = true)]
async fn a_stand_in_who_sits_out_runs_the_party_only_while_the_host_is_away() {
    let rig = Rig::new(json!({}));
    let ((mut projector, _), secret) = (rig.watch(rig.host).await, Token::random());
    let ((mut student, _), _other) = (rig.page(secret).await, rig.page(Token::random()).await);
    projector.parting = Parting::Closed;
    drop(projector);
    assert_eq!(text(&mut student).await["you"]["host"], true);
    student.say(r#""sit_out""#.into());
    let (mut student, you) = rig.watch(secret).await;
    assert_eq!(you["host"], true);

    let (projector, you) = rig.watch(rig.host).await;
    assert_eq!([&you["host"], &text(&mut student).await["you"]["host"]], [true, false]);
    drop(projector);
    assert_eq!(text(&mut student).await["you"]["host"], true);
}

#[tokio::test(start_paused = true)]
async fn a_bad_name_is_answered_with_its_own_reason() {
    let rig = Rig::new(json!({}));
    for (name, reason) in [("\u{3164}", "it has nothing to read"), (&"a".repeat(21), "it is longer than 20 characters")]
    {
        let refusal = json!({"error": format!("bad name: {reason}")});
        let mut page =
            rig.party.visit(Visitor::Page(Greeting::Join { secret: Token::random(), name: Some(name.into()) }));
        assert_eq!(text(&mut page).await, refusal);
        assert!(text(&mut page).await["you"]["name"].as_str().unwrap().starts_with("Player "));
        page.say(json!({"name": name}).to_string());
        assert_eq!(text(&mut page).await, refusal);
    }
}

#[tokio::test(start_paused = true)]
async fn a_party_lists_its_last_hundred_rounds() {
    let rig = Rig::new(json!({"wins": 99, "players": 2}));
    let mut ids = Vec::new();
    for _ in 0..101 {
        let (mut winner, mut loser) = (rig.script("a").await, rig.script("b").await);
        ids.push(until(&mut winner, "id").await.1["id"].take());
        top_out(&mut loser).await;
        until(&mut winner, "event").await;
    }
    let summary = rig.summary().await;
    assert!(summary["rounds"].as_array().unwrap().iter().map(|round| &round["replay"]).eq(&ids[1..]));
    assert_eq!((&summary["members"][0]["wins"], &summary["winner"]), (&json!(2), &Value::Null));
}

#[tokio::test(start_paused = true)]
async fn a_party_ends_thirty_minutes_after_its_last_member_has_gone() {
    let rig = Rig::new(json!({}));
    let mut watcher = rig.party.visit(Visitor::Page(Greeting::Watch { secret: None }));
    let member = rig.script("a").await;
    sleep(ms(3_600_000)).await;
    drop(member);
    let start = Instant::now();
    assert!(text(&mut watcher).await.get("you").is_some());
    assert_eq!((text(&mut watcher).await, start.elapsed().as_secs()), (json!({"closed": "unknown"}), 1800));
    assert!(rig.lobby.parties.find(rig.party.code).is_none());
}

#[tokio::test(start_paused = true)]
async fn only_an_empty_party_gives_way_and_first_one_that_never_had_a_member() {
    let rig = Rig::new(json!({}));
    drop(rig.page(rig.host).await);
    sleep(ms(1)).await;
    let create = || rig.lobby.create_party(Settings::default()).map(|(code, _)| code);
    let oldest = create().unwrap();
    sleep(ms(1)).await;
    let others: Vec<_> = (1..MAX_PARTIES).map(|_| create().unwrap()).collect();
    assert_eq!([oldest, rig.party.code].map(|code| rig.lobby.parties.find(code).is_some()), [false, true]);

    let join = || Visitor::Page(Greeting::Join { secret: rig.host, name: None });
    let parties = others.iter().map(|&code| rig.lobby.parties.find(code).unwrap()).chain([rig.party.clone()]);
    let _members: Vec<_> = parties.map(|party| party.visit(join())).collect();
    sleep(ms(1)).await;
    assert_eq!(create(), Err(Unavailable::TooManyParties));
}

#[tokio::test(start_paused = true)]
async fn a_thousand_may_watch() {
    let rig = Rig::new(json!({}));
    let watch = || rig.party.visit(Visitor::Page(Greeting::Watch { secret: None }));
    let mut watchers: Vec<_> = (0..1001).map(|_| watch()).collect();
    assert!(text(&mut watchers[999]).await.get("you").is_some());
    assert_eq!(text(&mut watchers[1000]).await, json!({"closed": "too-many-watchers"}));
    assert_eq!(rig.page(Token::random()).await.1["name"], "Player 1");
}

#[tokio::test(start_paused = true)]
async fn no_limit_keeps_the_host_out_and_a_ninth_tab_replaces_the_first() {
    let rig = Rig::new(json!({}));
    let join = || Greeting::Join { secret: Token::random(), name: None };
    let crowd = (0..1100).map(|number| if number < 100 { join() } else { Greeting::Watch { secret: None } });
    let mut crowd: Vec<_> = crowd.map(|greeting| rig.party.visit(Visitor::Page(greeting))).collect();
    assert_eq!(text(&mut rig.party.visit(Visitor::Page(join()))).await, json!({"closed": "full"}));
    let mut tabs = Vec::new();
    for tab in 0..9 {
        let (page, you) = if tab % 2 == 0 { rig.page(rig.host).await } else { rig.watch(rig.host).await };
        assert_eq!(you, json!({"name": null, "ticket": null, "host": true}));
        tabs.push(page);
        sleep(ms(1)).await;
    }
    assert_eq!(text(&mut tabs[0]).await, json!({"closed": "replaced"}));

    tabs[1].say(r#"{"remove":"Player 1"}"#.into());
    assert!(text(&mut crowd[0]).await.get("you").is_some());
    assert_eq!(text(&mut crowd[0]).await, json!({"closed": "removed"}));
    for _ in 0..9 {
        let (page, you) = rig.page(rig.host).await;
        assert_eq!(you["name"], "Player 1");
        tabs.push(page);
        sleep(ms(1)).await;
    }
    assert_eq!(text(&mut tabs[9]).await, json!({"closed": "replaced"}));
}

#[test]
fn a_page_that_missed_a_frame_gets_the_boards_whole() {
    let (mut reader, [lobby, boards, changes]) =
        (FrameReader::default(), ["lobby", "whole", "changes"].map(String::from));
    let mut frame = Frame { lobby_number: 1, lobby, boards_number: 0, boards, changes };
    let told = [1, 2, 2, 4].map(|number| {
        frame.boards_number = number;
        reader.news(&frame).cloned().collect::<Vec<_>>().join(" ")
    });
    assert_eq!(told, ["lobby whole", "changes", "", "whole"]);
}
