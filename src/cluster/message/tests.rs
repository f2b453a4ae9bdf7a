//! The literal JSON of every message. If one of these texts has to change, so does [`VERSION`].

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::contest::outbox::Outbox;
use crate::contest::referee::{Ruling, Status, Tally};
use crate::engine::{Engine, Input, Key, Pace, Pieces, Setup};
use crate::game::Seat;
use crate::lobby::party::{Parting, Visitor, Who};
use crate::protocol::party::{Denial, Greeting};
use crate::protocol::{Event, Terms};
use crate::rules::srs::{Award, Modern, Spin};
use crate::rules::tests::{board, moves, seeded};
use crate::rules::{Board, Cleared, Live, Piece, Row, Ruleset, Shape, View};

const CLASSIC: &str =
    r#"{"id":"00000000000000aa","view":{"live":[2,1,4,0,19],"next":1,"score":0,"lines":0},"locks":1}"#;
const SRS: &str = concat!(
    r#"{"id":"00000000000000aa","name":"Ada","opponent":"00000000000000bb","view":{"rows":[134217728,0,23],"live":[3,2,4,-1,18],"#,
    r#""facing":0,"next":4,"score":1200,"lines":12,"cleared":[18,19],"srs":{"queue":[4,5,6,7,1],"hold":2,"#,
    r#""can_hold":true,"level":2,"garbage":1,"award":{"spin":"full","b2b":true,"combo":3,"perfect":true}}},"#,
    r#""locks":31,"paused":true,"incoming":5,"reconnecting":true,"event":"finished","ms":61000}"#
);

fn id(number: u64) -> GameId {
    format!("{number:016x}").parse().unwrap()
}

fn classic() -> State {
    let live = Live { piece: Piece { shape: Shape::I, orientation: 1, x: 4, y: 0 }, drop: 19, facing: None };
    let (board, cleared) = (Board::default(), Cleared::default());
    let view = View { board, live, next: Shape::O, score: 0, lines: 0, cleared, modern: None };
    State {
        id: id(0xaa),
        name: None,
        opponent: None,
        view,
        locks: 1,
        paused: false,
        incoming: 0,
        reconnecting: false,
        event: None,
        ms: None,
    }
}

/// A state in which no field has its default value.
fn srs(spin: Spin) -> State {
    let award = Some(Award { spin: Some(spin), b2b: true, combo: 3, perfect: true });
    let queue = [Shape::L, Shape::J, Shape::S, Shape::Z, Shape::O];
    let view = View {
        board: board(&["O.........", "..........", "........IZ"]),
        live: Live { piece: Piece { shape: Shape::T, orientation: 2, x: 4, y: -1 }, drop: 18, facing: Some(0) },
        next: Shape::L,
        score: 1200,
        lines: 12,
        cleared: Cleared::from_ys(&[18, 19]).unwrap(),
        modern: Some(Modern { queue, hold: Some(Shape::I), can_hold: true, level: 2, garbage: 1, award }),
    };
    let (opponent, event) = (Some(id(0xbb)), Some(Event::Finished));
    State {
        id: id(0xaa),
        name: "Ada".parse().ok(),
        opponent,
        view,
        locks: 31,
        paused: true,
        incoming: 5,
        reconnecting: true,
        event,
        ms: Some(61_000),
    }
}

fn enveloped(message: &str) -> String {
    format!(r#"{{"v":3,"from":7,"seq":9,"message":{message}}}"#)
}

#[track_caller]
fn golden(message: Message, text: &str) {
    let (envelope, text) = (Envelope::new(ServerId(7), 9, message), enveloped(text));
    assert_eq!(String::from_utf8(envelope.encode()).unwrap(), text);
    assert_eq!(Envelope::decode(text.as_bytes()), Ok(envelope));
}

#[test]
fn searches_and_rejoining() {
    let (token, hex) = (Token::try_from(format!("{:032x}", 0xab)).unwrap(), r#""000000000000000000000000000000ab""#);
    golden(
        Message::Find { search: 3, sought: Sought::Game(token) },
        &format!(r#"{{"find":{{"search":3,"sought":{{"game":{hex}}}}}}}"#),
    );
    golden(
        Message::Find { search: 3, sought: Sought::Party(code()) },
        r#"{"find":{"search":3,"sought":{"party":"CDF234"}}}"#,
    );
    for (status, text) in [
        (SearchStatus::Running, r#""running""#),
        (SearchStatus::Spent(Event::Win), r#"{"spent":"win"}"#),
        (SearchStatus::Unknown, r#""unknown""#),
    ] {
        golden(Message::Found { search: 3, status }, &format!(r#"{{"found":{{"search":3,"status":{text}}}}}"#));
    }
    for (item, text) in [
        (TunnelItem::Open(token), format!(r#"{{"open":{hex}}}"#).as_str()),
        (TunnelItem::Text("left@5".into()), r#"{"text":"left@5"}"#),
        (TunnelItem::Ping, r#""ping""#),
        (TunnelItem::Pong, r#""pong""#),
        (TunnelItem::KeepAlive, r#""keep_alive""#),
        (TunnelItem::Closed, r#""closed""#),
        (TunnelItem::Finished, r#""finished""#),
        (TunnelItem::Replaced, r#""replaced""#),
        (TunnelItem::Lost, r#""lost""#),
    ] {
        let text = format!(r#"{{"tunnel":{{"tunnel":4,"number":1,"item":{text}}}}}"#);
        golden(Message::Tunnel { tunnel: 4, number: 1, item }, &text);
    }
}

#[test]
fn subjects_presence_lists_and_watching() {
    assert_eq!([To::All, To::Server(ServerId(255))].map(To::subject), ["tetris.all", "tetris.to.00000000000000ff"]);
    golden(Message::Heartbeat, r#""heartbeat""#);
    golden(Message::Goodbye, r#""goodbye""#);
    golden(Message::ListGames { round: 3 }, r#"{"list_games":{"round":3}}"#);
    let games = vec![(1700, id(0xaa))];
    golden(Message::Games { round: 3, games }, r#"{"games":{"round":3,"games":[[1700,"00000000000000aa"]]}}"#);
    golden(Message::Watch(id(0xaa)), r#"{"watch":"00000000000000aa"}"#);
    golden(Message::NoSuchGame(id(0xaa)), r#"{"no_such_game":"00000000000000aa"}"#);
}

#[test]
fn handshakes() {
    let room = |ruleset, seed, pace| Room { name: "r".into(), terms: Terms { ruleset, seed, pace } };
    for (handshake, text) in [
        (
            Handshake::Waiting(vec![(room(Ruleset::Classic, None, None), id(0xaa))]),
            r#"{"waiting":[[["r","classic",null,null],"00000000000000aa"]]}"#,
        ),
        (
            Handshake::Offer {
                match_id: 5,
                room: room(Ruleset::Srs, Some(7), Pace::new(2)),
                mine: id(0xbb),
                yours: id(0xaa),
            },
            r#"{"offer":{"match_id":5,"room":["r","srs",7,2],"mine":"00000000000000bb","yours":"00000000000000aa"}}"#,
        ),
        (Handshake::Decline(5), r#"{"decline":5}"#),
        (Handshake::Accept(5), r#"{"accept":5}"#),
        (Handshake::Confirm(5), r#"{"confirm":5}"#),
        (Handshake::NoSuchMatch(5), r#"{"no_such_match":5}"#),
    ] {
        golden(Message::Pairing(handshake), &format!(r#"{{"pairing":{text}}}"#));
    }
}

#[test]
fn states() {
    let check = |state, text: &str| golden(Message::State(Box::new(state)), &format!(r#"{{"state":{text}}}"#));
    check(classic(), CLASSIC);
    check(srs(Spin::Full), SRS);
    check(srs(Spin::Mini), &SRS.replace("full", "mini"));
    for (event, name) in [
        (Event::GameOver, "game_over"),
        (Event::Win, "win"),
        (Event::OpponentLeft, "opponent_left"),
        (Event::Aborted, "aborted"),
        (Event::Left, "left"),
    ] {
        check(State { event: Some(event), ..srs(Spin::Full) }, &SRS.replace("finished", name));
    }
}

fn holed() -> Row {
    Row::from_bits(0o1111111110).unwrap()
}

#[test]
fn reports() {
    golden(
        Message::Report { match_id: 5, report: Box::default(), is_last: false },
        r#"{"report":{"match_id":5,"report":{"status":"playing","attacks":[0,[]],"received":0}}}"#,
    );
    for (status, name) in [
        (Status::ToppedOut, "topped_out"),
        (Status::Survived, "survived"),
        (Status::Left, "left"),
        (Status::Unreachable, "unreachable"),
    ] {
        let attacks = Outbox { sent: 4, unconfirmed: vec![vec![holed()]] };
        let report =
            Report { tally: Tally { status, ms: Some(900), attacks, rows_received: 2 }, state: Some(classic()) };
        let text = format!(r#""status":"{name}","ms":900,"attacks":[4,[[153391688]]],"received":2,"state":{CLASSIC}"#);
        golden(
            Message::Report { match_id: 5, report: Box::new(report), is_last: true },
            &format!(r#"{{"report":{{"match_id":5,"report":{{{text}}},"last":true}}}}"#),
        );
    }
}

#[test]
fn answers() {
    let check = |answer, text: &str| {
        let message = Message::Answer { match_id: 5, answer: Box::new(answer) };
        golden(message, &format!(r#"{{"answer":{{"match_id":5,"answer":{{{text}}}}}}}"#));
    };
    check(Answer::default(), r#""rows":[0,[]],"received":0"#);
    let rows = Outbox { sent: 4, unconfirmed: vec![holed()] };
    let ruling = Ruling { rows, attacks_received: 2, last_out: Some((Status::Left, 900)), place: Some(1) };
    check(
        Answer { ruling, target: Some(classic()) },
        &format!(r#""rows":[4,[153391688]],"received":2,"last_out":["left",900],"place":1,"target":{CLASSIC}"#),
    );
}

fn code() -> Code {
    "CDF234".parse().unwrap()
}

fn saying<T>(item: T) -> Talk<T> {
    Talk { said: Outbox { sent: 3, unconfirmed: vec![item] }, heard: 1 }
}

#[test]
fn what_a_guest_says_to_a_party() {
    let (secret, name) = (Token::try_from(format!("{:032x}", 0xab)).unwrap(), "Ada".parse().ok());
    let open = |visitor| FromGuest::Open(code(), visitor);
    for (item, text) in [
        (open(Visitor::Reader), r#"{"read":"CDF234"}"#),
        (
            open(Visitor::Page(Greeting::Join { secret, name: "Ada".parse().ok() })),
            r#"{"join":["CDF234",TOKEN,"Ada"]}"#,
        ),
        (open(Visitor::Page(Greeting::Watch { secret: None })), r#"{"watch":["CDF234",null]}"#),
        (open(Visitor::Player(Who::Script(name), id(1))), r#"{"play":["CDF234",{"script":"Ada"},"0000000000000001"]}"#),
        (open(Visitor::Probe(Who::Person(secret))), r#"{"probe":["CDF234",{"person":TOKEN}]}"#),
        (FromGuest::Text("x".into()), r#"{"text":"x"}"#),
        (FromGuest::Close(Parting::Closed), r#"{"close":"closed"}"#),
        (FromGuest::Close(Parting::Lost), r#"{"close":"lost"}"#),
    ] {
        let text = text.replace("TOKEN", r#""000000000000000000000000000000ab""#);
        let text = format!(r#"{{"guest":{{"visit":8,"talk":{{"said":[3,[{text}]],"heard":1}}}}}}"#);
        golden(Message::Guest { visit: 8, talk: saying(item) }, &text);
    }
}

#[test]
fn what_a_party_says_to_its_guests() {
    let check = |item, text: &str| {
        let text = format!(r#"{{"host":{{"visit":8,"talk":{{"said":[3,[{text}]],"heard":1}}}}}}"#);
        golden(Message::Host { visit: 8, talk: saying(item) }, &text);
    };
    check(FromHost::Name("Ada".parse().unwrap()), r#"{"name":"Ada"}"#);
    check(FromHost::Text("x".into()), r#"{"text":"x"}"#);
    let seat = Seat::all(&[id(2), id(1)], Terms { pace: Pace::new(2), ..Terms::default() }, 7).next().unwrap();
    let text = concat!(
        r#"{"seated":[5,{"game":"0000000000000002","round":"0000000000000001","players":2,"#,
        r#""opponent":"0000000000000001","rules":"classic","seed":7,"pace":2,"has_place":false}]}"#
    );
    check(FromHost::Seated(5, seat), text);
    for (denial, name) in [
        (Denial::Unknown, "unknown"),
        (Denial::Full, "full"),
        (Denial::TooManyWatchers, "too_many_watchers"),
        (Denial::NameTaken, "name_taken"),
        (Denial::Removed, "removed"),
        (Denial::NoSuchTicket, "no_such_ticket"),
        (Denial::Replaced, "replaced"),
        (Denial::Left, "left"),
        (Denial::Unreachable, "unreachable"),
    ] {
        check(FromHost::Denied(denial), &format!(r#"{{"denied":"{name}"}}"#));
    }
    golden(Message::NoSuchVisit(8), r#"{"no_such_visit":8}"#);
    let frame = Frame { lobby_number: 1, lobby: "a".into(), boards_number: 2, boards: "b".into(), changes: "c".into() };
    golden(
        Message::Frame { code: code(), frame: Arc::new(frame) },
        r#"{"frame":{"code":"CDF234","frame":{"lobby":[1,"a"],"boards":[2,"b"],"changes":"c"}}}"#,
    );
}

#[test]
fn another_version_is_recognised_whatever_its_message() {
    for (text, version) in [
        (r#"{"v":1,"from":7,"seq":1,"message":"heartbeat"}"#, 1),
        (r#"{"v":2,"from":7,"seq":1,"message":{"pairing":{"accept":5}}}"#, 2),
        (r#"{"body":[{}],"from":7,"v":4}"#, 4),
    ] {
        assert_eq!(Envelope::decode(text.as_bytes()), Err(Unreadable::OtherVersion { from: ServerId(7), version }));
    }
}

/// Asserts that `message` is readable, and is malformed once the value at a JSON pointer is replaced by any of its own.
#[track_caller]
fn refuses(message: &Value, changes: &[(&str, Value)]) {
    let decode = |message: &Value| Envelope::decode(enveloped(&message.to_string()).as_bytes()).err();
    assert_eq!(decode(message), None);
    for (pointer, values) in changes {
        for value in values.as_array().unwrap() {
            let mut changed = message.clone();
            *changed.pointer_mut(pointer).unwrap() = value.clone();
            assert_eq!(decode(&changed), Some(Unreadable::Malformed), "{pointer} = {value}");
        }
    }
}

#[test]
fn a_view_that_no_game_can_have_is_malformed() {
    refuses(
        &json!({"state": serde_json::from_str::<Value>(SRS).unwrap()}),
        &[
            ("/state/view/rows", json!([[1 << 30], [-1], vec![1; 41]])),
            ("/state/view/live/0", json!([0, 8])),
            ("/state/view/live/1", json!([4, 255])),
            ("/state/view/live/2", json!([-128, 0, 9, 127])),
            ("/state/view/live/3", json!([-128, -20, 20, 127])),
            ("/state/view/live/4", json!([-1, 21, 127])),
            ("/state/view/live", json!([[1, 1, 4, 5, 0], [3, 2, 4]])),
            ("/state/view/facing", json!([4, null])),
            ("/state/view/next", json!([0, 8])),
            ("/state/view/cleared", json!([[20], [-21], [-128], [1, 2, 3, 4, 5]])),
            ("/state/view/srs", json!([null])),
            ("/state/view/srs/queue", json!([[1, 1, 1, 1], [1, 1, 1, 1, 0]])),
            ("/state/view/srs/hold", json!([0, 8])),
            ("/state/view/srs/level", json!([0, 21])),
            ("/state/view/srs/garbage", json!([41])),
        ],
    );
}

#[test]
fn impossible_attacks_and_oversized_lists_are_malformed() {
    let report = json!({"status": "playing", "attacks": [99_999, [[1]]], "received": 0});
    refuses(
        &json!({"report": {"match_id": 5, "report": report}}),
        &[
            ("/report/report/attacks/1", json!([[[1 << 30]], [[0o1111111111]], vec![[1]; 20_001]])),
            ("/report/report/attacks/0", json!([0])),
        ],
    );
    refuses(
        &json!({"answer": {"match_id": 5, "answer": {"rows": [1, [1]], "received": 0, "place": 1, "last_out": ["left", 1]}}}),
        &[
            ("/answer/answer/rows/1/0", json!([0o1111111111])),
            ("/answer/answer/place", json!([0, 101])),
            ("/answer/answer/last_out/1", json!([u64::MAX])),
        ],
    );
    let (game, player) = (json!([1, id(1)]), json!([json!(["r", "srs", null, 1]), id(1)]));
    let games = json!({"games": {"round": 1, "games": vec![&game; 1000]}});
    refuses(&games, &[("/games/games", json!([vec![&game; 1001]]))]);
    refuses(
        &json!({"pairing": {"waiting": vec![&player; 1000]}}),
        &[("/pairing/waiting", json!([vec![&player; 1001]])), ("/pairing/waiting/0/0/0", json!(["", "r".repeat(257)]))],
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_view_of_a_real_game_arrives_unchanged(
        ruleset in prop::sample::select(vec![Ruleset::Classic, Ruleset::Srs]),
        seed: u64,
        keys in "((left\\*[1-5]|right\\*[1-5]|cw|ccw|down|drop|hold) ){0,150}",
        attack in 0..45usize,
    ) {
        let mut rules = Engine::new(&Setup::new(ruleset, Pieces::Seed(seed)));
        let _ = rules.apply(0, &Input::Rows(vec![Row::from_bits(0o1111001111).unwrap(); attack]));
        for key in moves(&keys) {
            let _ = rules.apply(0, &Input::Key(Key::Move(key)));
            let sent = Envelope::new(ServerId(7), 9, Message::State(Box::new(State { view: rules.view(), ..classic() })));
            prop_assert_eq!(Envelope::decode(&sent.encode()), Ok(sent));
        }
    }
}
