//! `rules=srs` on the wire.

use serde_json::json;

use crate::harness::{Server, keys};
use crate::versus::{start_match, top_out};

#[tokio::test]
async fn each_message_has_its_keys_and_a_watcher_gets_the_same() {
    let server = Server::start(&["--tiles", "Z"]);
    let (mut player, first) = server.play("rules=SRS&gravity=off&tiles=TIOLJSZ&level=3&board=XXX....XXX").await;
    assert_eq!(keys(&first), "board can_hold facing hold id level lines live next queue score");
    assert_eq!(json!([first["live"], first["queue"], first["hold"]]), json!([[3, 2, 4, 0, 19], [2, 1, 4, 5, 6], 0]));
    let (mut watcher, whole) = server.watch(&first["id"]).await;
    assert_eq!(whole, first);

    let held = json!({"live": [2, 1, 4, 0, 19], "facing": 0, "next": 1, "queue": [1, 4, 5, 6, 7], "hold": 3, "can_hold": false});
    let mut lock = json!({"live": [1, 0, 4, 0, 19], "facing": 0, "next": 4, "queue": [4, 5, 6, 7, 3], "hold": 3, "can_hold": true});
    let totals = json!({"board": vec![0; 20], "score": 2737, "lines": 1, "level": 3, "cleared": [19],
                        "award": {"spin": null, "b2b": false, "combo": 0, "perfect": true}});
    lock.as_object_mut().unwrap().extend(totals.as_object().unwrap().clone());
    for (key, reply) in [
        ("cw", json!({"live": [3, 3, 4, 1, 18], "facing": 1})),
        ("hold", held),
        ("down", json!({"live": [2, 1, 4, 1, 18], "facing": 0, "score": 1})),
        ("drop", lock),
    ] {
        assert_eq!([player.ask(key).await, watcher.next().await], [reply.clone(), reply], "{key}");
    }
}

#[tokio::test]
async fn cells_above_the_board_are_sent_and_a_hold_can_be_the_last_message() {
    let server = Server::start(&[]);
    let (mut player, _) =
        server.play(&format!("rules=srs&gravity=off&tiles=OOI&board={}", ["......X..."; 19].join("/"))).await;
    assert_eq!(player.ask("right right drop").await["above"], json!([0o1100]));
    let last = player.ask("hold").await;
    assert_eq!(
        (keys(&last).as_str(), &last["live"]),
        ("can_hold event facing hold live next queue", &json!([2, 1, 4, -1, 0]))
    );
}

#[tokio::test]
async fn no_bag_is_carried_into_the_next_game() {
    let server = Server::start(&["--tiles", "Z"]);
    for _ in 0..20 {
        let (mut player, first) = server.play("rules=srs&gravity=off").await;
        let mut bag = first["queue"].as_array().unwrap().clone();
        bag.extend([first["live"][0].clone(), player.ask("drop").await["queue"][4].take()]);
        bag.sort_by_key(|shape| shape.as_u64());
        assert_eq!(bag, [1, 2, 3, 4, 5, 6, 7]);
    }
}

#[tokio::test]
async fn a_room_pairs_only_the_same_rules() {
    let server = Server::start(&[]);
    let _classic = server.play("room=r").await;
    let [(mut a, first), (mut b, second)] = start_match([&server; 2], "room=r&rules=srs").await;
    assert_eq!(first["queue"], second["queue"]);
    assert_eq!(b.until("other").await["other"]["id"], first["id"]);
    assert_eq!(top_out(&mut a).await["event"], "gameover");
    assert_eq!(b.until("event").await, json!({"event": "win"}));
}
