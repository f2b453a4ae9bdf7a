//! What servers of one version rely on. If one of these has to change, so has the version.

use super::message::{Envelope, Message, Opening, Segment, Unreadable};
use super::*;
use crate::engine::{MatchTerms, Pace};
use crate::lobby::rooms::Room;
use crate::protocol::Terms;
use crate::rules::Ruleset;

#[test]
fn the_bytes_of_version_6() {
    let segment = Segment { pipe: 9, taken: 5, offset: 2, bytes: vec![1] };
    for (message, bytes) in [
        (Message::Heartbeat, &br#"{"v":6,"from":7,"message":"heartbeat"}"#[..]),
        (Message::PlayersOnly, br#"{"v":6,"from":7,"message":"players_only"}"#),
        (Message::Goodbye, br#"{"v":6,"from":7,"message":"goodbye"}"#),
        (Message::Waiting(vec!["r".into()]), br#"{"v":6,"from":7,"message":{"waiting":["r"]}}"#),
        (Message::Closed(9), br#"{"v":6,"from":7,"message":{"closed":9}}"#),
        (Message::Segments(vec![segment]), &[6, 7, 4, 1, 9, 5, 2, 1, 1]),
    ] {
        let envelope = Envelope::new(ServerId(7), message);
        assert_eq!(envelope.encode(), bytes);
        assert_eq!(Envelope::decode(bytes), Ok(envelope));
        assert_eq!(Envelope::decode(&bytes[..bytes.len() - 1]), Err(Unreadable::Malformed));
    }
}

#[test]
fn the_first_items_of_pipes() {
    let request =
        Forwarded { path_and_query: "/ws".into(), address: [192, 0, 2, 1].into(), player: None, is_upgrade: true };
    for (opening, bytes) in [
        (Opening::Has(Sought::Party("CDF234".parse().unwrap())), &b"\0\0\x06CDF234"[..]),
        (Opening::Has(Sought::Game("00000000000000aa".parse().unwrap())), b"\0\x02\x1000000000000000aa"),
        (Opening::List, b"\x01"),
        (Opening::Request(request), b"\x02\x03/ws\0\xc0\0\x02\x01\0\x01"),
    ] {
        assert_eq!(postcard::to_allocvec(&opening).unwrap(), bytes);
    }
}

#[test]
fn the_key_of_a_room() {
    let terms = Terms { ruleset: Ruleset::Srs, seed: Some(7), pace: Pace::new(2), ..Terms::default() };
    assert_eq!(Room { name: "r".into(), terms }.key(), "r Srs Some(7) Some(2) any");
    let terms = Terms { kind: Some(MatchTerms::League), ..terms };
    assert_eq!(Room { name: "r".into(), terms }.key(), "r Srs Some(7) Some(2) league");
}
