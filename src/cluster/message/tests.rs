//! The literal JSON of every message. If one of these texts has to change, so does [`VERSION`].

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::arena::referee::{Status, Tally};
use crate::engine::{Engine, Input, Key, Pieces, Setup};
use crate::protocol::Event;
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
    format!(r#"{{"v":2,"from":7,"seq":9,"message":{message}}}"#)
}

#[track_caller]
fn golden(message: Message, text: &str) {
    let (envelope, text) = (Envelope::new(ServerId(7), 9, message), enveloped(text));
    assert_eq!(String::from_utf8(envelope.encode()).unwrap(), text);
    assert_eq!(Envelope::decode(text.as_bytes()), Ok(envelope));
}

#[test]
fn rejoining_and_the_time_of_a_top_out() {
    let (token, hex) = (Token::try_from(format!("{:032x}", 0xab)).unwrap(), r#""000000000000000000000000000000ab""#);
    golden(Message::FindToken { search: 3, token }, &format!(r#"{{"find_token":{{"search":3,"token":{hex}}}}}"#));
    for (status, text) in [
        (TokenStatus::Running, r#""running""#),
        (TokenStatus::Spent(Event::Win), r#"{"spent":"win"}"#),
        (TokenStatus::Unknown, r#""unknown""#),
    ] {
        golden(Message::TokenIs { search: 3, status }, &format!(r#"{{"token_is":{{"search":3,"status":{text}}}}}"#));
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
    let report = Report { tally: Tally { status: Status::ToppedOut, ms: 900, ..Tally::default() }, state: None };
    golden(
        Message::Report { match_id: 1, report: Box::new(report) },
        r#"{"report":{"match_id":1,"report":{"tally":{"status":"topped_out","ms":900,"sent":0,"received":0}}}}"#,
    );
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
    let room = |ruleset| Room { name: "r".into(), ruleset };
    for (handshake, text) in [
        (
            Handshake::Waiting(vec![(room(Ruleset::Classic), id(0xaa))]),
            r#"{"waiting":[[["r","classic"],"00000000000000aa"]]}"#,
        ),
        (
            Handshake::Offer { match_id: 5, room: room(Ruleset::Srs), mine: id(0xbb), yours: id(0xaa) },
            r#"{"offer":{"match_id":5,"room":["r","srs"],"mine":"00000000000000bb","yours":"00000000000000aa"}}"#,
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

#[test]
fn reports() {
    let check = |report, text: &str| {
        let message = Message::Report { match_id: 5, report: Box::new(report) };
        golden(message, &format!(r#"{{"report":{{"match_id":5,"report":{text}}}}}"#));
    };
    check(Report::default(), r#"{"tally":{"status":"playing","sent":0,"received":0}}"#);
    for (status, name) in
        [(Status::ToppedOut, "topped_out"), (Status::Left, "left"), (Status::Unreachable, "unreachable")]
    {
        let tally = Tally { status, ms: 0, sent: 4, rows: vec![Row::from_bits(0o1111111110).unwrap()], received: 2 };
        let text =
            format!(r#"{{"tally":{{"status":"{name}","sent":4,"rows":[153391688],"received":2}},"state":{CLASSIC}}}"#);
        check(Report { tally, state: Some(classic()) }, &text);
    }
}

#[test]
fn another_version_is_recognised_whatever_its_message() {
    for (text, version) in [
        (r#"{"v":1,"from":7,"seq":1,"message":"heartbeat"}"#, 1),
        (r#"{"v":1,"from":7,"seq":1,"message":{"pairing":{"accept":5}}}"#, 1),
        (r#"{"body":[{}],"from":7,"v":3}"#, 3),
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
    let tally = json!({"status": "playing", "sent": 99_999, "rows": [1], "received": 0});
    refuses(
        &json!({"report": {"match_id": 5, "report": {"tally": tally}}}),
        &[
            ("/report/report/tally/rows", json!([[1 << 30], [0o1111111111], vec![1; 20_001]])),
            ("/report/report/tally/sent", json!([0])),
        ],
    );
    let (game, player) = (json!([1, id(1)]), json!([["r", "srs"], id(1)]));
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
